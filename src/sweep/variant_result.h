#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/variant.h"
#include "sweep/options.h"

namespace vkbench {

// What is known of a variant so far.
struct VariantResult {
  Preparation preparation;              // Its status is the variant's.
  std::optional<FaultKind> fault_kind;  // Of an error.
  Diagnosis diagnosis;                  // Of a wrong one.
  Errors errors;
  std::vector<std::string> inputs;
  std::vector<Errors> input_errors;  // For each of those.
  std::uint64_t data_hash = 0;       // Of the first.
  std::vector<std::string> skipped_inputs;
  bool writes_stray = false;
  bool values_only = true;
  bool repeats_differ = false;
  bool met_properties = false;
  std::optional<Simulated> simulated;  // Its coverage is that of the first input.
  std::optional<Measurement> time;

  Status status() const { return preparation.status; }
  bool can_run() const {
    return status() == Status::ok || (status() == Status::wrong && !writes_stray);
  }

  bool is_judged() const { return errors.count > 0 || met_properties; }
  bool has_failed_on(const Source& source) const;
  void fail(FaultKind kind, std::string reason);  // As an error.
  // Where the simulator is the device, a run that it couldn't finish is no pass.
  void require_whole(const Source& source);
  // `occasion` is that of the runs behind the verdict.
  void add(const Source& source, const Verdict& verdict, Diagnosis::Occasion occasion);
};

double mean_ulp(const Errors& errors);

// "rows=3 cols=1500".
std::string describe(const Problem& problem);

// Files given for tensors count as part of the spec.
std::string spec_hash_of(const Spec& spec, const RunOptions& options);

// A row with all but its results.
Row blank_row(const Spec& spec, const Problem& problem, const Variant& variant,
              const RunOptions& options, const DeviceInfo& device);

void record(const VariantResult& result, const Problem& problem, std::optional<double> copy_us,
            Row& row);

}  // namespace vkbench
