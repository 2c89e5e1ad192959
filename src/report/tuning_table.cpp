#include <fmt/format.h>

#include "report/document.h"
#include "report/figures.h"
#include "report/tuning.h"

namespace vkbench {
namespace {

Grid range_grid(const DeviceTuning& table) {
  Grid grid{{{"when", false},
             {table.axis, false},
             {"variant", false},
             {"over best"},
             {"max ULP"},
             {"measured at", false}}};
  const TunedRange* last = nullptr;
  for (const TunedRange& range : table.ranges) {
    const bool follows = last != nullptr && last->when == range.when && !last->sizes.empty() &&
                         last->sizes.back() == range.above;
    std::string sizes;
    if (!range.sizes.empty()) {
      sizes = follows || range.above.empty() ? "" : "over " + range.above + ", ";
      sizes += "up to " + range.sizes.back();
    }
    grid.rows.push_back({describe(range.when), sizes, range.kernel + ' ' + describe(range.tunables),
                         fmt::format("{:.1f}%", 100 * range.worst_loss), figure(range.max_ulp),
                         fmt::to_string(fmt::join(range.sizes, " "))});
    last = &range;
  }
  grid.drop_empty_columns();
  return grid;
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
                       .cache = table.cache,
                       .device = table.device,
                       .driver = table.driver};
    document.emplace_back(
        Heading{fmt::format("Best variants{} for {}", within, describe_problem(identity)),
                describe_device(identity, true)});
    if (!table.ranges.empty()) {
      document.emplace_back(range_grid(table));
    }
    if (table.ranges.size() > 1 || !table.axis.empty()) {
      document.emplace_back(Paragraph{table.ranges.empty() ? "" : describe_gain(table)});
    }
    if (!table.ranges.empty() && !table.axis.empty()) {
      document.emplace_back(Paragraph{
          "Only the listed sizes were measured and validated. Each range includes its upper end."});
    }
    for (const Fields& problem : table.unserved) {
      document.emplace_back(
          Paragraph{fmt::format("No variant is ok{} for {}.", within, describe(problem))});
    }
  }
  return to_terminal(document);
}

}  // namespace vkbench
