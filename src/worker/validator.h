#pragma once

#include <map>
#include <optional>
#include <vector>

#include "worker/runner.h"

namespace vkbench {

using Executables = std::map<JobId, Executable>;

// Judges one batch's variants by what they do on a runner.
class Validator {
 public:
  explicit Validator(Runner& runner) : runner_(runner) {}

  std::vector<Verdict> validate(const Validate& request, const Executables& executables);

  std::vector<Verdict> repeat(const Repeat& request, const Executables& executables);

 private:
  struct History {
    RunPoison poison;                                // Of its last run.
    std::map<std::uint64_t, std::uint64_t> digests;  // Of right results, by case.
  };

  RunPoison run(const Executable& executable, PoisonKind kind);
  Verdict check_repeated(const Executable& executable, std::uint32_t runs);
  Verdict try_out(const Executable& executable, Trial trial, const Validate& request);
  Verdict diagnose(const Executable& executable, const RunPoison& poison, Readback readback,
                   bool explain, bool with_cause);

  Runner& runner_;
  std::map<JobId, History> histories_;
  Keep keep_ = Keep::none;  // For the rest of the request in hand.
  bool distrust_readonly_ = false;
  bool inputs_were_changed_ = false;
};

}  // namespace vkbench
