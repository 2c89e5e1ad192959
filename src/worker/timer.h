#pragma once

#include <cstddef>
#include <functional>

#include "worker/executable.h"
#include "worker/sampler.h"

namespace vkbench {

// Times batches of runs on a workspace's ring of slots.
class Timer {
 public:
  // `flush_buffer` is what is moved to empty the cache. Timers share it, and make it when needed.
  Timer(const Device& device, const Workspace& workspace, std::optional<Buffer>& flush_buffer);

  // Throws Unsupported where there is no memory to time this, or with null a plain copy.
  void prepare(const Executable* executable);

  // Copies the first slot's inputs to all the others.
  void spread_inputs();

  // Each pass's share of a run that takes `total_us`. None for a single pass.
  std::vector<double> pass_shares(const Executable& executable, double total_us);

  // Both refer to this timer. The second is vkCmdCopyBuffer, from the first resource to the second.
  Contender contender(const Executable& executable);
  Contender buffer_copy();

 private:
  using Record = std::function<void(std::size_t slot)>;

  void flush_cache();
  std::uint32_t max_runs(const Executable* restored) const;
  double sample(std::uint32_t runs, const Record& run, const Record& restore);

  const Device& device_;
  const Workspace& workspace_;
  Commands commands_;
  std::optional<Buffer>& flush_buffer_;
  bool can_flush_;
  bool ring_fits_cache_;

  std::size_t next_slot_ = 0;
};

}  // namespace vkbench
