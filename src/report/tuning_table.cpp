#include <fmt/format.h>

#include <map>

#include "report/figures.h"
#include "report/tuning.h"
#include "report/variant_grid.h"
#include "result/values.h"

namespace vkbench {
namespace {

Document range_grid(const DeviceTuning& table) {
  Grid grid{{{"when", false}, {table.axis, false}, {"over best"}, {"max ULP"}}};
  std::vector<Row> variants;
  const TunedRange* last = nullptr;
  for (const TunedRange& range : table.ranges) {
    std::string sizes;
    if (!range.sizes.empty()) {
      const bool follows =
          last != nullptr && last->when == range.when && last->sizes.back() == range.above;
      sizes = fmt::format(
          "{}up to {}", follows || range.above.empty() ? "" : fmt::format("over {}, ", range.above),
          range.sizes.back());
    }
    grid.rows.push_back({describe(range.when), sizes,
                         fmt::format("{:.1f}%", 100 * range.worst_loss), figure(range.max_ulp)});
    variants.push_back({.kernel = range.kernel, .tunables = range.tunables});
    last = &range;
  }
  return with_variants(grid, 2, pointers_to<Row>(variants));
}

std::string describe_sizes(const DeviceTuning& table) {
  std::map<std::optional<double>, std::string_view> rising;
  for (const TunedRange& range : table.ranges) {
    for (const std::string& size : range.sizes) {
      rising.emplace(parse_number(size), size);
    }
  }
  std::string text =
      "Each range includes its upper end. Only these sizes were measured and validated:";
  for (const auto& [number, size] : rising) {
    text.append(1, ' ').append(size);
  }
  return text;
}

std::string describe_gain(const DeviceTuning& table) {
  if (!table.gain) {
    return "No single variant is eligible on all of these problems.";
  }
  if (table.gain->most < 1.005) {
    return fmt::format("The table gains nothing over the best single variant, {}.",
                       table.gain->single_variant);
  }
  return fmt::format(
      "The table is {:.2f}x as fast as the best single variant (geometric mean), and up to "
      "{:.2f}x. That variant is {}.",
      table.gain->mean, table.gain->most, table.gain->single_variant);
}

}  // namespace

std::string tuning_table(const Tuning& tuning) {
  const std::string within = tuning.max_ulp ? fmt::format(" within {} ULP", *tuning.max_ulp) : "";
  Document document;
  for (const DeviceTuning& table : tuning.tables) {
    const Row identity{.op = table.op,
                       .params = table.fixed,
                       .tolerance_override = table.tolerance_override,
                       .cache = table.cache,
                       .device = table.device,
                       .driver = table.driver};
    document.emplace_back(
        Heading{fmt::format("Best variants{} for {}", within, describe_problem(identity)),
                describe_device(identity, true)});
    if (!table.ranges.empty()) {
      append(document, range_grid(table));
      document.emplace_back(Paragraph{describe_gain(table)});
      if (!table.axis.empty()) {
        document.emplace_back(Paragraph{describe_sizes(table)});
      }
    }
    if (table.barred_rows > 0) {
      document.emplace_back(Paragraph{
          fmt::format("Left out: {} of variants that are wrong or in error at another size.",
                      counted(table.barred_rows, "ok result"))});
    }
    for (const Fields& problem : table.unserved) {
      document.emplace_back(
          Paragraph{fmt::format("No variant is eligible{} for {}.", within, describe(problem))});
    }
  }
  return to_terminal(document);
}

}  // namespace vkbench
