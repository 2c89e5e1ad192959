#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launch/device_info.h"
#include "launch/launch.h"
#include "shader/shader.h"
#include "worker/memo.h"

// From a launch to what a device or the simulator can build.
namespace vkbench {

using Shaders = std::vector<std::shared_ptr<const Shader>>;
using ShaderCache = Memo<ShaderSource, Shader>;

Shaders compile(const Launch& launch, ShaderCache& cache);
std::string hash_of(const Shaders& shaders);
std::string compilers_of(const Shaders& shaders);

struct SpecializedPass {
  std::shared_ptr<const Shader> shader;
  Specialization constants;
  std::array<std::uint32_t, 3> workgroup_size{};
  std::optional<std::int64_t> subgroup_size;
  std::vector<std::uint32_t> descriptor_counts;  // In each of its bindings.
};

// Throws Unsupported for anything that the device can't run.
std::vector<SpecializedPass> specialize(const Launch& launch, std::span<const Tensor> tensors,
                                        const Shaders& shaders, const DeviceInfo& device);

}  // namespace vkbench
