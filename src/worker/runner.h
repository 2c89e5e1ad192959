#pragma once

#include <functional>

#include "base/platform.h"
#include "worker/inspector.h"

namespace vkbench {

// Tells the main process which job is about to run.
using Announce = std::function<void(JobId)>;

// Runs variants in a workspace's first slot, on one case, with poison in all else.
class Runner {
 public:
  Runner(const Device& device, Transfer& transfer, Guards& guards, const Workspace& workspace,
         SharedMemory& memory, Announce announce);

  const Workspace& workspace() const { return workspace_; }
  std::uint64_t case_id() const { return data_.id; }

  void load(const Case& data);
  void reload();  // After a run has damaged the inputs.

  RunPoison fresh_poison(const Executable& executable, PoisonKind kind);

  void run(const Executable& executable, const RunPoison& poison);
  // Back to back, as in timing, and with the scratch as the last run left it.
  void repeat(const Executable& executable, const RunPoison& poison, std::uint32_t runs);

  // What one of its resources holds once the passes before this one have run.
  std::vector<std::byte> state_before(const Executable& executable, std::size_t pass,
                                      std::size_t resource);

  // Of the last run.
  Inspector inspector() const;

 private:
  std::span<const std::byte> image_of(std::size_t input) const;
  void check_counts(const Executable& executable, const Address& place);
  void upload(bool views_only);
  void record_poison(const Executable& executable, const RunPoison& poison, std::size_t resources);
  void submit_runs(const Executable& executable, std::uint32_t runs,
                   std::size_t passes = ~std::size_t{0});

  Transfer& transfer_;
  Guards& guards_;
  const Workspace& workspace_;
  SharedMemory& memory_;
  Announce announce_;
  std::array<std::uint32_t, 3> most_groups_;
  Commands commands_;
  Case data_;
  PoisonKind gaps_ = PoisonKind::nan;
  std::vector<std::vector<std::byte>> view_images_;  // Of the inputs that are views, with `gaps_`.
  std::uint32_t salt_ = 0;
};

}  // namespace vkbench
