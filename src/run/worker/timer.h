#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "run/worker/executable.h"
#include "run/worker/sampler.h"

namespace vkbench {

// Times batches of runs on a workspace's ring of slots.
class Timer {
 public:
  Timer(const Device& device, const Workspace& workspace);

  // Copies the first slot's inputs to all the others.
  void spread_inputs();

  // Both refer to this timer. The second is vkCmdCopyBuffer, from the first storage to the second.
  Contender contender(const Executable& executable);
  Contender buffer_copy();

 private:
  using Record = std::function<void(std::size_t slot)>;

  std::uint32_t max_runs(bool restores) const;
  double sample(std::uint32_t runs, const Record& run, const Record& restore);
  void empty_cache();

  const Device& device_;
  const Workspace& workspace_;
  Commands commands_;
  bool cold_on_gpu_;
  bool ring_fits_cache_;
  std::optional<Buffer> ballast_;
  std::size_t next_slot_ = 0;
};

}  // namespace vkbench
