#include "result/merge.h"

#include <fmt/ranges.h>

#include <unordered_set>

#include "base/hash.h"

namespace vkbench {
namespace {

const Row& row_of(const Row& row) { return row; }
const Row& row_of(const Survey& survey) { return survey.row; }

std::string findings_of(const Row& row) {
  const Timing time = row.time.value_or(Timing{});
  const Accuracy accuracy = row.accuracy.value_or(Accuracy{});
  return fmt::format("{} {} {} {} {} {} {} {} {} {} {}", name_of(row.status), time.us, time.low_us,
                     time.high_us, time.samples, accuracy.max_ulp, accuracy.mean_ulp,
                     row.shader_hash, row.spec_hash, fmt::join(row.inputs, "\n"), row.reason);
}

std::string findings_of(const Survey& survey) { return survey_csv({&survey, 1}); }

template <class Result>
void join(std::vector<SavedResults>& files, std::vector<Result> SavedResults::*list,
          Merged& merged) {
  std::unordered_set<std::uint64_t> measurements;
  std::unordered_set<std::uint64_t> findings;
  std::size_t total = 0;
  for (const SavedResults& file : files) {
    total += (file.*list).size();
  }
  (merged.results.*list).reserve(total);
  for (SavedResults& file : files) {
    for (Result& result : file.*list) {
      const Row& row = row_of(result);
      const std::uint64_t measurement = hash_text(
          fmt::format("{}\n{}\n{}\n{}", key_of(row), row.device, row.driver, row.cache), row.seed);
      if (!findings.insert(hash_text(findings_of(result), measurement)).second) {
        ++merged.duplicates;
        continue;
      }
      if (!measurements.insert(measurement).second) {
        merged.conflicts.push_back(describe_problem(row) + ", " + describe_variant(row));
      }
      (merged.results.*list).push_back(std::move(result));
    }
  }
}

}  // namespace

Merged merge_results(std::vector<SavedResults> files) {
  Merged merged;
  join(files, &SavedResults::rows, merged);
  join(files, &SavedResults::surveys, merged);
  return merged;
}

}  // namespace vkbench
