#include <array>

#include "report/comparison.h"
#include "result/cells.h"
#include "result/columns.h"

namespace vkbench {

std::string comparison_csv(const RunComparison& comparison) {
  std::vector<std::string> params;
  std::vector<std::string> tunables;
  for (const Change& change : comparison.changes) {
    add_names(params, change.row().params);
    add_names(tunables, change.row().tunables);
  }
  CsvBuilder csv;
  csv.names("", std::array{"op", "kernel", "verdict", "base_status", "new_status", "base_time_us",
                           "new_time_us", "ratio", "ratio_lo", "ratio_hi", "base_max_ulp",
                           "new_max_ulp", "device", "cache", "reason", "replay"});
  csv.names(kParamPrefix, params);
  csv.names(kTunablePrefix, tunables);
  csv.end_row();
  for (const Change& change : comparison.changes) {
    const Row& row = change.row();
    csv.text(row.op);
    csv.text(row.kernel);
    csv.text(name_of(change.verdict));
    csv.text(change.before.status());
    csv.text(change.after.status());
    csv.member(change.before.time, &Timing::us);
    csv.member(change.after.time, &Timing::us);
    for (const auto part : {&TimeRatio::value, &TimeRatio::low, &TimeRatio::high}) {
      csv.member(change.ratio, part);
    }
    csv.member(change.before.accuracy, &Accuracy::max_ulp);
    csv.member(change.after.accuracy, &Accuracy::max_ulp);
    csv.text(row.device);
    csv.text(row.cache);
    csv.text(row.reason);
    csv.text(row.replay);
    csv.fields(params, row.params);
    csv.fields(tunables, row.tunables);
    csv.end_row();
  }
  return csv.take();
}

}  // namespace vkbench
