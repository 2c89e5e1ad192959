#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "gpu/commands.h"
#include "gpu/transfer.h"
#include "worker/resource.h"

namespace vkbench {

using Pipelines = std::vector<std::shared_ptr<const Pipeline>>;

// A variant, bound to a workspace and ready to record.
class Executable {
 public:
  Executable(const Device& device, Transfer& transfer, const Workspace& workspace, Job job,
             const Pipelines& pipelines);

  const Job& job() const { return job_; }

  // The workspace's, in its order, and then this variant's scratch.
  const std::vector<const Resource*>& resources() const { return resources_; }

  // The input that an output starts as, if it is computed in place.
  const Resource* source_of(const Resource& output) const;

  // Whether a run uses up its slot, which must then be restored.
  bool needs_restoring() const;
  // How many slots, from the first, share nothing that must be restored.
  std::size_t distinct_slots() const;
  // The tensors whose bound range leaves out the guard zone.
  const std::vector<std::string>& unguarded() const { return unguarded_; }
  bool may_write_inputs() const { return may_write_inputs_; }

  void record_restore(Commands& commands, std::size_t slot) const;
  // Of its first passes, or of all.
  void record_run(Commands& commands, std::size_t slot, std::size_t passes = ~std::size_t{0}) const;

 private:
  const Resource& resource_named(const std::string& name) const;
  Dispatch bind(const Device& device, Transfer& transfer, const Pass& pass,
                const std::shared_ptr<const Pipeline>& pipeline);

  const Workspace& workspace_;
  Job job_;
  std::deque<Resource> scratch_;
  std::deque<Buffer> uniforms_;
  std::vector<const Resource*> resources_;
  std::vector<Dispatch> dispatches_;
  std::vector<std::string> unguarded_;
  bool may_write_inputs_ = false;
};

}  // namespace vkbench
