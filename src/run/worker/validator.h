#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/platform.h"
#include "run/poison.h"
#include "run/worker/fault.h"
#include "run/worker/inspector.h"

namespace vkbench {

// Tells the main process which job is about to run.
using Announce = std::function<void(JobId)>;
using Executables = std::map<JobId, Executable>;

// Runs variants on poisoned buffers and judges what they did.
class Validator {
 public:
  Validator(const Device& device, Transfer& transfer, const Workspace& workspace,
            SharedMemory& memory, Announce announce);

  // Puts a case's inputs in the first slot.
  void load(const Case& data);

  std::vector<Judgement> validate(const Validate& request, const Executables& executables);

  // Repeats a variant back to back on the loaded case, as timing does, with its scratch as timing
  // left it, and judges the result. Takes `save` if it uses it.
  Judgement check_timed_runs(const Executable& executable, std::uint32_t runs,
                             std::optional<Save>& save);

  // Forgets the last batch's variants.
  void start_batch();

 private:
  struct History {
    Poison poison;
    std::optional<std::uint64_t> digest;  // Of its last right result on the loaded case.
    std::optional<std::uint64_t> digest_case;
  };

  Inspector inspector() const { return {transfer_, data_, memory_.bytes()}; }
  void upload();
  Poison fresh_poison(const Executable& executable, PoisonKind kind);
  void run(const Executable& executable, const Poison& poison, std::uint32_t runs = 1,
           bool keep_scratch = false);
  Judgement try_out(const Executable& executable, Trial trial, const Validate& request,
                    std::optional<Save>& save);
  Judgement condemn(const Executable& executable, const Poison& poison, Findings findings,
                    bool explain, std::optional<Save>& save, bool find_cause);
  Cause cause_of(const Executable& executable, const Poison& poison, const Findings& findings);

  Transfer& transfer_;
  const Workspace& workspace_;
  SharedMemory& memory_;
  Announce announce_;
  Commands commands_;
  Case data_;
  std::map<JobId, History> histories_;
  std::uint32_t salt_ = 0;
  bool distrust_readonly_ = false;
  bool inputs_were_changed_ = false;
};

}  // namespace vkbench
