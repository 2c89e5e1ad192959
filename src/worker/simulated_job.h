#pragma once

#include <deque>

#include "sim/simulation.h"
#include "worker/builder.h"
#include "worker/judge.h"

namespace vkbench {

using ModuleCache = Memo<std::shared_ptr<const Shader>, spirv::Module>;

// A case, as the simulator takes it.
struct SimulatedCase {
  const Judge& judge;
  std::uint64_t id = 0;
  struct Input {
    std::span<const std::byte> buffer;
    std::span<const std::byte> given;  // Of a view, as in sim::Buffer.
  };
  std::vector<Input> inputs;  // For each tensor.
  bool judges_outputs = false;
  Keep keep = Keep::none;
};

// A variant, decoded and bound for the simulator. Its buffers are the problem's tensors, then its
// scratch, then its blocks of uniforms.
class SimulatedJob {
 public:
  SimulatedJob(Job job, std::span<const Tensor> tensors, std::vector<SpecializedPass> passes,
               const DeviceInfo& device, ModuleCache& modules);
  SimulatedJob(const SimulatedJob&) = delete;
  SimulatedJob& operator=(const SimulatedJob&) = delete;

  // Why the simulator can't run it, if it can't.
  const std::string& obstacle() const { return obstacle_; }

  Verdict run(const SimulatedCase& data, sim::Effort effort);

 private:
  std::size_t buffer_named(const std::string& name) const;
  void bind(const Pass& pass, const Interface& interface, sim::Dispatch& dispatch,
            sim::Target& target);
  std::vector<std::byte> buffer_after(const sim::Simulation& simulation, std::size_t tensor,
                                      std::uint32_t poison) const;
  Verdict judge_outputs(const sim::Simulation& simulation, const SimulatedCase& data,
                        bool is_whole) const;

  Job job_;
  std::vector<Tensor> tensors_;
  std::vector<SpecializedPass> passes_;
  std::vector<std::shared_ptr<const spirv::Module>> modules_;
  std::deque<sim::Program> programs_;
  std::deque<std::vector<std::byte>> uniforms_;
  std::vector<sim::Buffer> buffers_;
  std::vector<sim::Dispatch> dispatches_;
  std::string obstacle_;
  std::optional<std::uint64_t> workgroup_cost_;  // Once it has run.
};

}  // namespace vkbench
