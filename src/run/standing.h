#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/options.h"

namespace vkbench {

// What is known of a variant so far.
struct Standing {
  Preparation preparation;  // Its status and reason are the variant's.
  Errors errors;
  std::vector<std::string> inputs;
  std::vector<std::string> failed_inputs;
  std::vector<std::string> skipped_inputs;
  bool writes_stray = false;
  bool values_only = true;
  bool repeats_differ = false;
  std::optional<Measurement> time;

  Status status() const { return preparation.status; }
  bool can_run() const {
    return status() == Status::ok || (status() == Status::wrong && !writes_stray);
  }

  void fail(Status status, std::string reason);
  void add(const Source& source, const Judgement& judgement);
};

double mean_ulp(const Errors& errors);

// "rows=3 cols=1500".
std::string describe(const Problem& problem);

// Files given for tensors count as part of the spec.
std::string spec_hash_of(const Spec& spec, const RunOptions& options);

// A row with all but its results.
Row blank_row(const Spec& spec, const Problem& problem, const Variant& variant,
              const RunOptions& options, const DeviceInfo& device);

void record(const Standing& standing, const Problem& problem, std::optional<double> copy_us,
            Row& row);

}  // namespace vkbench
