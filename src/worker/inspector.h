#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gpu/transfer.h"
#include "worker/executable.h"
#include "worker/guards.h"
#include "worker/judge.h"

namespace vkbench {

struct RunPoison {
  std::vector<Poison> each;           // For each of an executable's resources.
  PoisonKind gaps = PoisonKind::nan;  // In the inputs that are views.
};

// Reads back what a run left in the first slot, and holds it against a case.
class Inspector {
 public:
  // `images` has what each input's buffer was given.
  Inspector(Transfer& transfer, Guards& guards, Judge judge,
            std::vector<std::span<const std::byte>> images)
      : transfer_(transfer), guards_(guards), judge_(judge), images_(std::move(images)) {}

  Readback inspect(const Executable& executable, const RunPoison& poison, Checks checks) const;
  bool inputs_intact(const Workspace& workspace) const;

  const Judge& judge() const { return judge_; }
  // The elements of each of its tensors that is an output.
  std::vector<std::vector<std::uint8_t>> outputs(const Workspace& workspace) const;

 private:
  void find_changed_inputs(std::span<const Resource* const> resources,
                           std::vector<Overwrite>& overwrites) const;

  Transfer& transfer_;
  Guards& guards_;
  Judge judge_;
  std::vector<std::span<const std::byte>> images_;
};

}  // namespace vkbench
