#include "worker/builder.h"

#include <fmt/ranges.h>

#include "base/hash.h"
#include "base/text.h"
#include "gpu/features.h"
#include "launch/limits.h"
#include "worker/arguments.h"
#include "worker/descriptors.h"

namespace vkbench {

namespace {

SpecializedPass specialize_pass(const Pass& pass, const std::shared_ptr<const Shader>& shader,
                                const DeviceInfo& device) try {
  const Interface& interface = shader->interface;
  const Specialization constants = specialize(interface, pass);
  if (!interface.has_workgroup_size) {
    throw UserError(pass.where, fmt::format("{} has no workgroup size of its own; give it the one "
                                            "that its host does, as in `local_size: [64, 1, 1]`",
                                            shader_name(pass)));
  }
  check_groups(device.limits, pass.groups);
  check_features(device.features, interface);
  const Footprint footprint = footprint_of(*shader, constants);
  const std::vector<std::uint32_t> counts = descriptor_counts(interface, footprint, pass);
  check_interface(device.limits, interface, counts);
  check_float_modes(device.independence, interface);
  check_footprint(device.limits, footprint);
  // Vulkan allows cooperative matrices only in full subgroups.
  const auto subgroup_size = footprint.matrices.empty()
                                 ? pass.subgroup_size
                                 : pass.subgroup_size.value_or(device.subgroup_size);
  if (subgroup_size) {
    check_subgroups(device, interface, footprint, *subgroup_size);
  }
  check_matrices(device.features, footprint);
  return {shader, constants, footprint.size, subgroup_size, counts};
} catch (const CompileError& error) {
  throw UserError(pass.where, error.what());
}

}  // namespace

Shaders compile(const Launch& launch, ShaderCache& cache) {
  Shaders shaders;
  for (const Pass& pass : launch.passes) {
    const ShaderSource& source = pass.shader;
    shaders.push_back(cache.get(
        source, [source] { return std::make_shared<const Shader>(compile_shader(source)); }));
  }
  return shaders;
}

std::vector<SpecializedPass> specialize(const Launch& launch, std::span<const Tensor> tensors,
                                        const Shaders& shaders, const DeviceInfo& device) {
  std::vector<const Interface*> interfaces;
  for (const auto& shader : shaders) {
    interfaces.push_back(&shader->interface);
  }
  check_names(launch.passes, interfaces);

  std::vector<SpecializedPass> passes;
  for (std::size_t index = 0; index < shaders.size(); ++index) {
    passes.push_back(specialize_pass(launch.passes[index], shaders[index], device));
  }
  check_one_view(launch, tensors, interfaces);
  return passes;
}

std::string compilers_of(const Shaders& shaders) {
  std::vector<std::string> names;
  for (const auto& shader : shaders) {
    add_once(names, shader->compiler);
  }
  return fmt::to_string(fmt::join(names, "; "));
}

std::string hash_of(const Shaders& shaders) {
  std::uint64_t hash = 0;
  for (const auto& shader : shaders) {
    hash = hash_bytes(std::as_bytes(std::span(shader->spirv)), hash);
  }
  return format_hash(hash);
}

}  // namespace vkbench
