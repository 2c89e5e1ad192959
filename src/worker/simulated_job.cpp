#include "worker/simulated_job.h"

#include <algorithm>

#include "base/align.h"
#include "worker/arguments.h"
#include "worker/descriptors.h"
#include "worker/findings.h"

namespace vkbench {
namespace {

using Bytes = std::span<const std::byte>;
using Role = Tensor::Role;

sim::Buffer buffer_for(const Tensor& tensor) {
  return {.name = tensor.name,
          .shape = tensor.layout.is_dense()
                       ? tensor.layout.shape
                       : Shape{static_cast<std::int64_t>(tensor.layout.span())},
          .element_bytes = static_cast<std::uint32_t>(tensor.encoding.bytes_for(1)),
          .bytes = tensor.buffer_bytes(),
          .is_defined = tensor.is_zeroed};
}

// It changes with the case, since any one integer might be the right answer.
std::uint32_t poison_for(const Tensor& tensor, const SimulatedCase& data) {
  constexpr std::uint64_t kSalts = 15;
  return poison_word(tensor.encoding.type, PoisonKind::nan,
                     static_cast<std::uint32_t>(1 + data.id % kSalts));
}

}  // namespace

SimulatedJob::SimulatedJob(Job job, std::span<const Tensor> tensors,
                           std::vector<SpecializedPass> passes, const DeviceInfo& device,
                           ModuleCache& modules)
    : job_(std::move(job)), tensors_(tensors.begin(), tensors.end()), passes_(std::move(passes)) {
  tensors_.insert(tensors_.end(), job_.launch.scratch.begin(), job_.launch.scratch.end());
  std::ranges::transform(tensors_, std::back_inserter(buffers_), buffer_for);
  for (std::size_t index = 0; index < passes_.size(); ++index) {
    const Pass& pass = job_.launch.passes[index];
    const std::shared_ptr<const Shader>& shader = passes_[index].shader;
    sim::Target target{
        pass.shader.path, passes_[index].constants, passes_[index].workgroup_size,
        static_cast<std::uint32_t>(passes_[index].subgroup_size.value_or(device.subgroup_size))};
    sim::Dispatch& dispatch = dispatches_.emplace_back();
    std::ranges::transform(pass.groups, dispatch.groups.begin(),
                           [](std::int64_t count) { return static_cast<std::uint32_t>(count); });
    if (pass.indirect) {
      dispatch.groups = device.limits.groups;
      dispatch.indirect = {buffer_named(pass.indirect->tensor),
                           static_cast<std::uint64_t>(pass.indirect->offset)};
    }
    target.robust = std::ranges::any_of(job_.launch.passes, &Pass::robust);
    bind(pass, shader->interface, dispatch, target);
    try {
      modules_.push_back(modules.get(
          shader, [shader] { return std::make_shared<const spirv::Module>(shader->as_written); }));
      dispatch.program = &programs_.emplace_back(sim::decode(*modules_.back(), target));
    } catch (const sim::CannotSimulate& obstacle) {
      obstacle_ = obstacle.what();
    }
  }
}

std::size_t SimulatedJob::buffer_named(const std::string& name) const {
  // The spec loader has checked every name.
  return std::ranges::find(buffers_, name, &sim::Buffer::name) - buffers_.begin();
}

void SimulatedJob::bind(const Pass& pass, const Interface& interface, sim::Dispatch& dispatch,
                        sim::Target& target) {
  const auto address_of = [&](const Address& address, const Location&) {
    return sim::address_of_buffer(buffer_named(address.tensor)) + address.offset;
  };
  dispatch.push_constants = pack_block(interface.push_constants, {}, pass, address_of);
  for (const Binding& binding : interface.bindings) {
    const Slot slot{binding.set, binding.binding};
    if (const Bind* given = bind_for(binding, pass); given != nullptr && binding.used) {
      dispatch.buffers[slot] = buffer_named(given->tensors.front().name);
      for (const BoundTensor& part : given->tensors) {
        const std::size_t index = buffer_named(part.name);
        const Tensor& tensor = tensors_[index];
        const bool has_texels = binding.is_image() || binding.is_texel_buffer();
        target.descriptors[slot].push_back(
            {has_texels ? texel_format_for(binding, tensor, given->where, part.channels)
                        : TexelFormat{},
             binding.is_image() || binding.kind == Binding::Kind::sampler
                 ? image_shape_for(binding, tensor, given->where)
                 : ImageShape{},
             sim::address_of_buffer(index) + part.offset,
             part.bytes > 0 ? part.bytes : tensor.buffer_bytes(),
             part.bytes > 0 ? std::optional(part.offset) : std::nullopt});
      }
    } else if (binding.used) {
      const Bytes bytes =
          uniforms_.emplace_back(pack_block(binding.block, binding.names, pass, address_of));
      dispatch.buffers[slot] = buffers_.size();
      buffers_.push_back({"the uniforms", {std::ssize(bytes)}, 1, bytes.size(), bytes});
    }
  }
}

// With poison where the run has left nothing.
std::vector<std::byte> SimulatedJob::buffer_after(const sim::Simulation& simulation,
                                                  std::size_t tensor, std::uint32_t poison) const {
  std::vector<std::byte> bytes(buffers_[tensor].bytes);
  fill_with(bytes, tensors_[tensor].is_zeroed ? 0 : poison);
  std::ranges::copy(buffers_[tensor].contents, bytes.begin());
  simulation.read_written(tensor, [&](std::uint64_t offset, Bytes written) {
    std::ranges::copy(written, &bytes[offset]);
  });
  return bytes;
}

// Of a sample, only the elements that it has written are judged.
Verdict SimulatedJob::judge_outputs(const sim::Simulation& simulation, const SimulatedCase& data,
                                    bool is_whole) const {
  Readback readback(data.judge.tensors().size());
  for (std::size_t index = 0; index < readback.errors.size(); ++index) {
    const Tensor& tensor = tensors_[index];
    const std::uint64_t size = buffers_[index].element_bytes;
    const Judge::Output output{
        job_, index, poison_for(tensor, data), {.values = true, .failed_elements = is_whole}};
    Overwrite changes{FaultKind::input_changed, &tensor};
    const auto add_written = [&](std::uint64_t offset, Bytes bytes) {
      const std::uint64_t first = align_up(offset, size);
      const std::uint64_t end = std::max(first, (offset + bytes.size()) / size * size);
      const Bytes elements =
          bytes.subspan(std::min<std::size_t>(first - offset, bytes.size()), end - first);
      if (tensor.is(Role::input)) {
        changes.add_changes(elements, data.inputs[index].buffer.subspan(first), first);
      } else if (tensor.layout.is_dense()) {
        data.judge.add(output, first, elements, readback);
      }
    };
    if (!is_whole || !tensor.is(Role::output)) {
      simulation.read_written(index, add_written);
    } else if (tensor.layout.is_dense()) {
      data.judge.add(output, 0, buffer_after(simulation, index, output.poison), readback);
    } else {
      const std::uint32_t gaps = !buffers_[index].contents.empty()
                                     ? gap_word(tensor.encoding.type, PoisonKind::nan)
                                 : tensor.is_zeroed ? 0
                                                    : output.poison;
      data.judge.add_view(output, buffer_after(simulation, index, output.poison), gaps, readback);
    }
    if (changes.count > 0) {
      readback.overwrites.push_back(changes);
    }
  }
  data.judge.finish(job_, {.values = is_whole, .failed_elements = true}, readback);
  return verdict_of(data.judge, readback, {});
}

Verdict SimulatedJob::run(const SimulatedCase& data, sim::Effort effort) {
  if (effort.budget && workgroup_cost_ > *effort.budget) {
    return {};
  }
  if (workgroup_cost_) {
    effort.state_before = nullptr;  // It takes a run on the device, so it is done once.
  }
  const auto start_as = [&](sim::Buffer& buffer, const SimulatedCase::Input& input) {
    if (!input.buffer.empty()) {
      buffer.contents = input.buffer;
      buffer.given = input.given;
      buffer.is_defined = input.given.empty();
    }
  };
  for (std::size_t index = 0; index < data.inputs.size(); ++index) {
    start_as(buffers_[index], data.inputs[index]);
  }
  for (const auto& [output, input] : job_.launch.in_place) {
    start_as(buffers_[buffer_named(output)], data.inputs[buffer_named(input)]);
  }
  if (!obstacle_.empty()) {
    return {.simulated = Simulated{{0, sim::workgroups_in(dispatches_)}, obstacle_}};
  }
  sim::Simulation simulation(buffers_, dispatches_);
  sim::Outcome outcome = simulation.run(effort);
  workgroup_cost_ = outcome.shortfall.empty() ? outcome.workgroup_cost : ~std::uint64_t{0};

  const Coverage coverage{outcome.simulated,
                          sim::workgroups_in(dispatches_) + outcome.indirect_workgroups};
  Verdict verdict = data.judges_outputs && outcome.writes_are_final
                        ? judge_outputs(simulation, data, coverage.simulated == coverage.workgroups)
                        : Verdict{};
  verdict.simulated = {coverage, outcome.shortfall, outcome.timed_out, outcome.most_iterations};
  std::vector<Finding> faults;
  for (Finding& finding : outcome.findings) {
    const bool is_remark =
        is_harmless(finding) || std::ranges::count(job_.allowed, finding.kind) > 0;
    verdict.writes_stray |= !is_remark && endangers_device(finding.kind);
    verdict.values_only &= is_remark;
    (is_remark ? verdict.simulated->remarks : faults).push_back(std::move(finding));
  }
  verdict.findings.insert(verdict.findings.begin(), faults.begin(), faults.end());
  for (std::size_t index = 0;
       index < data.inputs.size() &&
       (verdict.findings.empty() ? data.keep == Keep::all : data.keep != Keep::none);
       ++index) {
    const Tensor& tensor = tensors_[index];
    verdict.outputs.push_back(
        tensor.is(Role::output)
            ? elements_of(tensor, buffer_after(simulation, index, poison_for(tensor, data)))
            : std::vector<std::uint8_t>{});
  }
  return verdict;
}

}  // namespace vkbench
