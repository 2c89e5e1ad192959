#include "report/variant_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace vkbench {
namespace {

// How the tunables are shown, from the plainest to the narrowest.
enum class Tunables : std::uint8_t { in_columns, under_stacked_titles, in_one_column };

std::string joined(const Fields& fields, std::string Fields::value_type::*part) {
  std::string text;
  for (const auto& field : fields) {
    text.append(text.empty() ? "" : "/").append(field.*part);
  }
  return text;
}

// "block_size" on two lines, broken at the underscore nearest to its middle.
std::string stacked(const std::string& name) {
  std::size_t best = 0;
  const auto longer_half = [&](std::size_t at) { return std::max(at, name.size() - at); };
  for (std::size_t at = 1; at < name.size(); ++at) {
    if (name[at - 1] == '_' && longer_half(at) < longer_half(best)) {
      best = at;
    }
  }
  return best == 0 ? name : name.substr(0, best) + '\n' + name.substr(best);
}

Grid inserted(Grid grid, std::size_t position, const Rows& variants, Tunables style) {
  auto at = static_cast<std::ptrdiff_t>(position);
  const auto insert = [&](Grid::Column column, const auto& cell) {
    grid.columns.insert(grid.columns.begin() + at, std::move(column));
    for (std::size_t i = 0; i < variants.size(); ++i) {
      grid.rows[i].emplace(grid.rows[i].begin() + at, cell(*variants[i]));
    }
    ++at;
  };
  insert({"kernel", false}, [](const Row& row) { return row.kernel; });
  if (style == Tunables::in_one_column) {
    insert({"tunables", false},
           [](const Row& row) { return joined(row.tunables, &Fields::value_type::second); });
  } else {
    std::vector<std::string> names;
    for (const Row* row : variants) {
      add_names(names, row->tunables);
    }
    for (const std::string& name : names) {
      insert({style == Tunables::in_columns ? name : stacked(name)},
             [&](const Row& row) { return value_of(row.tunables, name); });
    }
  }
  grid.drop_empty_columns();
  return grid;
}

// Says whether the grid fits once it has lost at most that many columns.
bool trim_to_fit(Grid& grid, std::size_t optional_columns) {
  for (; natural_width(grid) > kTerminalWidth; --optional_columns) {
    if (optional_columns == 0) {
      return false;
    }
    grid.columns.pop_back();
    for (auto& row : grid.rows) {
      row.pop_back();
    }
  }
  return true;
}

}  // namespace

Document with_variants(const Grid& grid, std::size_t position, const Rows& variants,
                       std::size_t optional_columns) {
  // Plain titles are worth the less useful half of the optional columns.
  if (Grid plain = inserted(grid, position, variants, Tunables::in_columns);
      trim_to_fit(plain, optional_columns / 2)) {
    return {std::move(plain)};
  }
  if (Grid narrow = inserted(grid, position, variants, Tunables::under_stacked_titles);
      trim_to_fit(narrow, optional_columns)) {
    return {std::move(narrow)};
  }
  Grid narrowest = inserted(grid, position, variants, Tunables::in_one_column);
  trim_to_fit(narrowest, optional_columns);
  Document document{std::move(narrowest)};
  const auto legend = [](const Row* row) {
    return fmt::format("Tunables of {}: {}", row->kernel,
                       joined(row->tunables, &Fields::value_type::first));
  };
  for (const Rows& alike : group_by(variants, legend)) {
    if (!alike.front()->tunables.empty()) {
      document.emplace_back(Paragraph{legend(alike.front())});
    }
  }
  return document;
}

}  // namespace vkbench
