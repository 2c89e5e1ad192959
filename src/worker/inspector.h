#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gpu/transfer.h"
#include "worker/executable.h"
#include "worker/guards.h"

namespace vkbench {

struct RunPoison {
  std::vector<Poison> each;           // For each of an executable's resources.
  PoisonKind gaps = PoisonKind::nan;  // In the inputs that are views.
};

// Elements that a run had no right to change.
struct Overwrite {
  FaultKind kind = FaultKind::write_past_end;
  const Resource* resource = nullptr;
  std::size_t count = 0;
  std::size_t first = 0;  // In elements from the buffer's start.
  double first_value = 0;
};

struct Readback {
  std::vector<Errors> errors;                     // For each of the workspace's resources.
  std::vector<std::vector<std::uint8_t>> failed;  // Likewise, if asked for.
  std::vector<Overwrite> overwrites;
  std::uint64_t digest = 0;  // Of the outputs.

  Errors total() const;
  bool passed() const { return overwrites.empty() && total().failures == 0; }
};

// What to look at, beyond the guard zones.
struct Checks {
  bool values = false;
  bool digest = false;
  bool inputs = false;
  bool failed_elements = false;
  bool poison_is_unwritten = true;
};

// Reads back what a run left in the first slot, and holds it against a case.
class Inspector {
 public:
  // `images` has what each input's buffer was given.
  Inspector(Transfer& transfer, Guards& guards, const Case& data, std::span<std::byte> memory,
            std::vector<std::span<const std::byte>> images)
      : transfer_(transfer),
        guards_(guards),
        data_(data),
        memory_(memory),
        images_(std::move(images)) {}

  Readback inspect(const Executable& executable, const RunPoison& poison, Checks checks) const;
  bool inputs_intact(const Workspace& workspace) const;

  // What an output's element should be, before it is rounded or clamped.
  double reference_at(std::size_t tensor, std::size_t position) const;
  // The elements of each of its tensors that is an output.
  std::vector<std::vector<std::uint8_t>> outputs(const Workspace& workspace) const;

 private:
  void judge(const Executable& executable, std::size_t index, std::uint32_t poison, Checks checks,
             std::uint64_t offset, std::span<const std::byte> elements, Readback& readback) const;
  void find_changed_inputs(std::span<const Resource* const> resources,
                           std::vector<Overwrite>& overwrites) const;

  Transfer& transfer_;
  Guards& guards_;
  const Case& data_;
  std::span<std::byte> memory_;
  std::vector<std::span<const std::byte>> images_;
};

}  // namespace vkbench
