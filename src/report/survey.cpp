#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

#include "report/figures.h"
#include "report/sections.h"

namespace vkbench {
namespace {

constexpr std::size_t kMostBands = 16;

// With the digits that tell one f32 from the next.
std::string input_figure(double value) {
  const bool is_f32 = !(std::abs(value) > std::numeric_limits<float>::max()) &&
                      static_cast<double>(static_cast<float>(value)) == value;
  return is_f32 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{:.9g}", value);
}

bool can_join(const Binade& a, const Binade& b) {
  return std::isnan(a.low) == std::isnan(b.low) && (a.failures > 0) == (b.failures > 0);
}

// Runs of binades that are all in tolerance, or all have inputs out of it.
std::vector<Binade> runs_of(const std::vector<Binade>& binades) {
  std::vector<Binade> runs;
  for (const Binade& binade : binades) {
    if (!runs.empty() && can_join(runs.back(), binade)) {
      runs.back() = joined(runs.back(), binade);
    } else {
      runs.push_back(binade);
    }
  }
  return runs;
}

// An error on the scale on which people judge it: doublings, with all below half an ULP alike.
double level_of(const Binade& binade) { return std::log2(std::clamp(binade.max_ulp, 0.5, 0x1p32)); }

// Joins the neighbours whose errors are most alike, until few enough are left to read.
std::vector<Binade> bands_of(std::vector<Binade> bands) {
  constexpr double kSameLevel = 0.15;
  while (bands.size() > 1) {
    const auto difference = [&](std::size_t i) {
      const double levels = std::abs(level_of(bands[i]) - level_of(bands[i + 1]));
      const double scale = 1 + std::max(0.0, std::min(level_of(bands[i]), level_of(bands[i + 1])));
      return can_join(bands[i], bands[i + 1]) ? levels / scale : INFINITY;
    };
    std::size_t best = 0;
    double least = INFINITY;
    for (std::size_t i = 0; i + 1 < bands.size(); ++i) {
      if (const double each = difference(i); each < least) {
        best = i;
        least = each;
      }
    }
    if (std::isinf(least) || (bands.size() <= kMostBands && least > kSameLevel)) {
      break;
    }
    bands[best] = joined(bands[best], bands[best + 1]);
    bands.erase(bands.begin() + static_cast<std::ptrdiff_t>(best) + 1);
  }
  return bands;
}

Grid band_grid(const std::vector<Binade>& binades) {
  Grid grid{{{"inputs from"},
             {"to"},
             {"max ULP"},
             {"mean ULP"},
             {"worst input"},
             {"out of tolerance"},
             {"", false}}};
  for (const Binade& band : bands_of(binades)) {
    const double bar = band.max_ulp > 0 ? std::min(1 + std::ceil(level_of(band) + 1), 20.0) : 0;
    grid.rows.push_back({std::isnan(band.low) ? "NaN" : fmt::format("{:.4g}", band.low),
                         std::isnan(band.low) ? "" : fmt::format("{:.4g}", band.high),
                         figure(band.max_ulp), figure(band.mean_ulp),
                         band.max_ulp > 0 ? input_figure(band.worst_input) : "",
                         band.failures > 0 ? grouped_digits(band.failures) : "",
                         std::string(static_cast<std::size_t>(bar), '#')});
  }
  grid.drop_empty_columns();
  return grid;
}

// The row's params that aren't the same in all of the rows.
Fields telling_params(const Row& row, const Rows& rows) {
  Fields params = row.params;
  std::erase_if(params, [&](const auto& param) {
    return std::ranges::all_of(rows, [&](const Row* other) {
      return value_of(other->params, param.first) == param.second;
    });
  });
  return params;
}

std::string failing_ranges(const std::vector<Binade>& binades) {
  std::string text;
  for (const Binade& run : runs_of(binades)) {
    if (run.failures > 0) {
      const bool is_range = run.failing_low < run.failing_high;
      text += fmt::format("{}{}{} ({})", text.empty() ? "" : "; ", input_figure(run.failing_low),
                          is_range ? " to " + input_figure(run.failing_high) : "",
                          counted(run.failures, "input"));
    }
  }
  return text;
}

}  // namespace

Rows rows_of(std::span<const Survey> surveys) {
  Rows rows;
  for (const Survey& survey : surveys) {
    rows.push_back(&survey.row);
  }
  return rows;
}

Grid survey_overview(std::span<const Survey> surveys) {
  Grid grid{{{"op", false},
             {"params", false},
             {"variant", false},
             {"status", false},
             {"inputs"},
             {"max ULP"},
             {"mean ULP"},
             {"worst input"},
             {"out of tolerance"},
             {"wrong specials"}}};
  const Rows rows = rows_of(surveys);
  for (const auto& [row, binades] : surveys) {
    auto& cells = grid.rows.emplace_back();
    cells = {row.op, describe(telling_params(row, rows)), describe_variant(row),
             std::string(name_of(row.status))};
    if (!binades.empty()) {
      const Binade all = total_of(binades);
      cells.insert(cells.end(),
                   {grouped_digits(all.count), figure(all.max_ulp), figure(all.mean_ulp),
                    all.max_ulp > 0 ? input_figure(all.worst_input) : "",
                    grouped_digits(all.failures), grouped_digits(all.wrong_specials)});
    }
    cells.resize(grid.columns.size());
  }
  grid.drop_empty_columns();
  return grid;
}

Document survey_section(const Survey& survey) {
  const Row& row = survey.row;
  Document document{
      Heading{fmt::format("{}, {}: {}", row.op, describe_variant(row), name_of(row.status)),
              describe_device(row, false)},
      Paragraph{describe(row.params)}};
  if (!survey.binades.empty()) {
    const Binade all = total_of(survey.binades);
    document.emplace_back(Paragraph{fmt::format(
        "{}: max {} ULP, mean {} ULP, {} out of tolerance, {}.", counted(all.count, "input"),
        figure(all.max_ulp, 4), figure(all.mean_ulp), grouped_digits(all.failures),
        counted(all.wrong_specials, "wrong special value"))});
    if (all.max_ulp > 0) {
      document.emplace_back(Paragraph{
          fmt::format("Worst input: {} gave {}, expected {:.9g}.", input_figure(all.worst_input),
                      input_figure(all.worst_got), all.worst_expected)});
    }
    if (all.failures > 0) {
      document.emplace_back(Paragraph{"Out of tolerance: " + failing_ranges(survey.binades) + '.'});
    }
    document.emplace_back(band_grid(survey.binades));
  }
  append(document, note_section({&row}));
  append(document, failure_section({&row}, false));
  return document;
}

}  // namespace vkbench
