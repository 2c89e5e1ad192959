#pragma once

#include <map>
#include <optional>
#include <vector>

#include "run/worker/rig.h"

namespace vkbench {

using Executables = std::map<JobId, Executable>;

// Judges one batch's variants by what they do on a rig.
class Validator {
 public:
  explicit Validator(Rig& rig) : rig_(rig) {}

  std::vector<Judgement> validate(const Validate& request, const Executables& executables);

  std::vector<Judgement> repeat(const Repeat& request, const Executables& executables);

 private:
  struct History {
    Poison poison;                                   // Of its last run.
    std::map<std::uint64_t, std::uint64_t> digests;  // Of right results, by case.
  };

  Poison run(const Executable& executable, PoisonKind kind);
  // These take `save` if they use it.
  Judgement check_repeated(const Executable& executable, std::uint32_t runs, const char* when,
                           std::optional<Save>& save);
  Judgement try_out(const Executable& executable, Trial trial, const Validate& request,
                    std::optional<Save>& save);
  Judgement condemn(const Executable& executable, const Poison& poison, Findings findings,
                    bool explain, std::optional<Save>& save, bool with_cause);

  Rig& rig_;
  std::map<JobId, History> histories_;
  bool distrust_readonly_ = false;
  bool inputs_were_changed_ = false;
};

}  // namespace vkbench
