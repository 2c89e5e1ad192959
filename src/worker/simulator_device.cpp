#include "worker/simulator_device.h"

#include <fmt/format.h>

#include "gpu/features.h"

namespace vkbench {
namespace {

// clang-format off
constexpr auto kFeatures = std::to_array<std::string_view>({
    "VK_VERSION_1_0", "VK_VERSION_1_1", "VK_VERSION_1_2", "VK_VERSION_1_3", "robustBufferAccess",
    "robustImageAccess", "runtimeDescriptorArray", "shaderStorageBufferArrayDynamicIndexing",
    "shaderStorageImageArrayDynamicIndexing", "shaderSampledImageArrayDynamicIndexing",
    "shaderStorageBufferArrayNonUniformIndexing", "shaderStorageImageArrayNonUniformIndexing",
    "shaderSampledImageArrayNonUniformIndexing", "shaderImageGatherExtended",
    "shaderFloat16", "shaderFloat64", "shaderInt8", "shaderInt16", "shaderInt64",
    "storageBuffer8BitAccess", "uniformAndStorageBuffer8BitAccess", "storagePushConstant8",
    "storageBuffer16BitAccess", "uniformAndStorageBuffer16BitAccess", "storagePushConstant16",
    "scalarBlockLayout", "uniformBufferStandardLayout", "bufferDeviceAddress", "vulkanMemoryModel",
    "vulkanMemoryModelDeviceScope", "maintenance4", "shaderZeroInitializeWorkgroupMemory",
    "shaderIntegerDotProduct", "shaderStorageImageExtendedFormats",
    "shaderStorageImageReadWithoutFormat", "shaderStorageImageWriteWithoutFormat",
    "shaderBufferInt64Atomics", "shaderSharedInt64Atomics", "VK_EXT_shader_atomic_float",
    "VK_EXT_shader_atomic_float2", "subgroupSizeControl", "computeFullSubgroups",
    "shaderSubgroupExtendedTypes", "subgroupBroadcastDynamicId", "VK_KHR_shader_subgroup_rotate",
    "shaderSubgroupRotate", "shaderSubgroupRotateClustered",
    "VK_KHR_shader_subgroup_uniform_control_flow", "shaderSubgroupUniformControlFlow",
    "VK_KHR_shader_maximal_reconvergence", "shaderMaximalReconvergence",
    "VK_KHR_shader_expect_assume", "shaderExpectAssume", "VK_KHR_workgroup_memory_explicit_layout",
    "workgroupMemoryExplicitLayout", "workgroupMemoryExplicitLayoutScalarBlockLayout",
    "workgroupMemoryExplicitLayout8BitAccess", "workgroupMemoryExplicitLayout16BitAccess",
    "VK_KHR_cooperative_matrix", "cooperativeMatrix", "VK_KHR_shader_bfloat16",
    "shaderBFloat16Type", "shaderBFloat16DotProduct", "shaderBFloat16CooperativeMatrix"});
// clang-format on

DeviceFeatures simulator_features() {
  std::vector<std::string> names(kFeatures.begin(), kFeatures.end());
  for (const char* group : {"BASIC", "VOTE", "ARITHMETIC", "BALLOT", "SHUFFLE", "SHUFFLE_RELATIVE",
                            "CLUSTERED", "QUAD"}) {
    names.push_back(fmt::format("VK_SUBGROUP_FEATURE_{}_BIT", group));
  }
  for (const char* mode : {"SignedZeroInfNanPreserve", "DenormPreserve", "RoundingModeRTE"}) {
    for (const int bits : {16, 32, 64}) {
      names.push_back(fmt::format("shader{}Float{}", mode, bits));
    }
  }
  for (const char* type : {"BufferFloat32", "BufferFloat64", "SharedFloat32", "SharedFloat64"}) {
    for (const char* operation : {"Atomics", "AtomicAdd", "AtomicMinMax"}) {
      names.push_back(fmt::format("shader{}{}", type, operation));
    }
  }
  return features_with(names);
}

// Those of NVIDIA's and AMD's GPUs, and the square of 8 that Apple's and lavapipe have.
std::vector<MatrixShape> simulator_matrices(std::uint32_t subgroup_size) {
  using enum ScalarType::Kind;
  constexpr std::array<std::pair<ScalarType, ScalarType>, 5> kTypes{
      {{{real, 2}, {real, 2}},
       {{real, 2}, {real, 4}},
       {{bfloat, 2}, {real, 4}},
       {{signed_integer, 1}, {signed_integer, 4}},
       {{unsigned_integer, 1}, {unsigned_integer, 4}}}};
  constexpr std::array<std::array<std::uint32_t, 3>, 6> kSides{
      {{16, 16, 16}, {16, 16, 32}, {16, 8, 32}, {16, 8, 16}, {16, 8, 8}, {8, 8, 8}}};
  std::vector<MatrixShape> shapes;
  for (const auto& [m, n, k] : kSides) {
    for (const auto& [factor, sum] : kTypes) {
      if (n * k >= subgroup_size && (k < 32 || factor.bytes == 1)) {
        shapes.push_back({m, n, k, factor, factor, sum, sum});
      }
    }
  }
  return shapes;
}

}  // namespace

DeviceInfo simulator_device(std::uint32_t subgroup_size) {
  DeviceInfo device{.name = fmt::format("sim{}", subgroup_size),
                    .kind = DeviceKind::simulator,
                    .vulkan_minor = 3,
                    .subgroup_size = subgroup_size,
                    .memory_bytes = std::uint64_t{1} << 36,
                    .limits = {.groups = {0x7fffffff, 65535, 65535},
                               .group_size = {1024, 1024, 64},
                               .invocations = 1024,
                               .shared_bytes = (subgroup_size > 32 ? 64U : 48U) << 10,
                               .push_constant_bytes = 256,
                               .storage_bytes = 0xffffffff,
                               .uniform_bytes = 65536,
                               .texels = 1 << 27,
                               .descriptor_sets = 32,
                               .storage_buffers = 1 << 20,
                               .uniform_buffers = 1 << 20,
                               .storage_images = 1 << 20,
                               .sampled_images = 1 << 20,
                               .min_subgroup_size = subgroup_size,
                               .max_subgroup_size = subgroup_size,
                               .can_require_subgroup_size = true,
                               .subgroups = 1024 / subgroup_size},
                    .features = simulator_features()};
  device.features.matrices = simulator_matrices(subgroup_size);
  return device;
}

}  // namespace vkbench
