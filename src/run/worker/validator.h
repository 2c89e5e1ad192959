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

  // Judges what a variant that has passed leaves behind when it runs back to back on the loaded
  // case. `when` leads the fault's text. Takes `save` if it uses it.
  Judgement check_repeated(const Executable& executable, std::uint32_t runs, const char* when,
                           std::optional<Save>& save);

 private:
  struct History {
    Poison poison;                                   // Of its last run.
    std::map<std::uint64_t, std::uint64_t> digests;  // Of right results, by case.
  };

  void run(const Executable& executable, const Poison& poison);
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
