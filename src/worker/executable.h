#pragma once

#include <deque>
#include <utility>
#include <vector>

#include <map>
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

  // The input that an output or a scratch buffer starts as, if any.
  const Resource* source_of(const Resource& output) const;

  // Whether a run uses up its slot, which must then be restored.
  bool needs_restoring() const;
  // How many slots, from the first, share nothing that must be restored.
  std::size_t distinct_slots() const;
  // The tensors whose bound range leaves out the guard zone.
  const std::vector<std::string>& unguarded() const { return unguarded_; }
  bool may_write_inputs() const { return may_write_inputs_; }

  void record_restore(Commands& commands, std::size_t slot) const;
  std::size_t passes() const { return dispatches_.size(); }
  void record_pass(Commands& commands, std::size_t slot, std::size_t pass) const;
  void record_run(Commands& commands, std::size_t slot) const;
  // Between the first slots of its images and of their buffers.
  void record_upload(Commands& commands) const;
  void record_download(Commands& commands) const;

  // Where an indirect pass finds its counts.
  Region counts_of(const Address& place, std::size_t slot) const;

 private:
  struct BoundImages {
    const Resource* resource = nullptr;
    bool is_writable = false;
  };

  const Resource& resource_named(const std::string& name) const;
  bool is_restored(const Tensor& tensor) const;
  void bind_tensor(const DeviceLimits& limits, const Binding& binding, const BoundTensor& part,
                   const Location& where, bool exact, std::size_t index,
                   std::vector<DispatchInputs>& slots);
  Dispatch bind(const Device& device, Transfer& transfer, const Pass& pass,
                const std::shared_ptr<const Pipeline>& pipeline);

  const Workspace& workspace_;
  Job job_;
  std::deque<Resource> scratch_;
  std::deque<Buffer> uniforms_;
  std::vector<const Resource*> resources_;
  std::map<const Images*, BoundImages> images_;
  std::vector<Dispatch> dispatches_;
  std::vector<std::string> unguarded_;
  bool may_write_inputs_ = false;
};

}  // namespace vkbench
