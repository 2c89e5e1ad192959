#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <spirv/unified1/spirv.hpp>

#include "gpu/context.h"

namespace vkbench {
namespace {

// The structures that a device is asked about, and then created with.
class FeatureChain {
 public:
  explicit FeatureChain(const Context& context) : vulkan_minor_(context.info.vulkan_minor) {
    for (const auto& extension : context.physical.enumerateDeviceExtensionProperties()) {
      offered_.insert(extension.extensionName.data());
    }
    link(v11);
    link(v12);
    link_if(sizes, "VK_EXT_subgroup_size_control", 3);
    link_if(dot, "VK_KHR_shader_integer_dot_product", 3);
    link_if(maintenance4, "VK_KHR_maintenance4", 3);
    link_if(zeroed, "VK_KHR_zero_initialize_workgroup_memory", 3);
    link_if(atomic, "VK_EXT_shader_atomic_float");
    link_if(atomic2, "VK_EXT_shader_atomic_float2");
    link_if(clock, "VK_KHR_shader_clock");
    link_if(explicit_layout, "VK_KHR_workgroup_memory_explicit_layout");
    link_if(uniform_flow, "VK_KHR_shader_subgroup_uniform_control_flow");
    link_if(matrix_nv, "VK_NV_cooperative_matrix");
    link_if(sm_builtins, "VK_NV_shader_sm_builtins");
    link_if(executables, "VK_KHR_pipeline_executable_properties");
#ifdef VK_KHR_cooperative_matrix
    link_if(matrix, "VK_KHR_cooperative_matrix");
#endif
    for (const char* name : {"VK_KHR_portability_subset", "VK_KHR_shader_non_semantic_info",
                             "VK_NV_shader_subgroup_partitioned"}) {
      enable(name);
    }
    context.physical.getDispatcher()->vkGetPhysicalDeviceFeatures2(
        *context.physical, &static_cast<VkPhysicalDeviceFeatures2&>(head));
  }
  FeatureChain(const FeatureChain&) = delete;
  FeatureChain& operator=(const FeatureChain&) = delete;

  vk::PhysicalDeviceFeatures2 head;
  vk::PhysicalDeviceVulkan11Features v11;
  vk::PhysicalDeviceVulkan12Features v12;
  vk::PhysicalDeviceSubgroupSizeControlFeatures sizes;
  vk::PhysicalDeviceShaderIntegerDotProductFeatures dot;
  vk::PhysicalDeviceMaintenance4Features maintenance4;
  vk::PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures zeroed;
  vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT atomic;
  vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT atomic2;
  vk::PhysicalDeviceShaderClockFeaturesKHR clock;
  vk::PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR explicit_layout;
  vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR uniform_flow;
  vk::PhysicalDeviceCooperativeMatrixFeaturesNV matrix_nv;
  vk::PhysicalDeviceShaderSMBuiltinsFeaturesNV sm_builtins;
  vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables;
#ifdef VK_KHR_cooperative_matrix
  vk::PhysicalDeviceCooperativeMatrixFeaturesKHR matrix;
#endif
  std::vector<const char*> extensions;

 private:
  bool enable(const char* extension) {
    const bool offered = offered_.contains(extension);
    if (offered) {
      extensions.push_back(extension);
    }
    return offered;
  }

  template <class Features>
  void link(Features& features) {
    features.pNext = std::exchange(head.pNext, &features);
  }

  template <class Features>
  void link_if(Features& features, const char* extension, std::uint32_t core_since = ~0U) {
    if (vulkan_minor_ >= core_since || enable(extension)) {
      link(features);
    }
  }

  std::uint32_t vulkan_minor_;
  std::set<std::string> offered_;
};

// From the table "Capabilities" in the Vulkan specification's appendix on SPIR-V.
std::map<std::uint32_t, std::string> lacking_features(const FeatureChain& has,
                                                      vk::SubgroupFeatureFlags subgroups) {
  std::map<std::uint32_t, std::string> lacking;
  // Float controls differ by width, so check_features looks at the execution modes for those.
  for (const spv::Capability free :
       {spv::CapabilityMatrix, spv::CapabilityShader, spv::CapabilitySampledBuffer,
        spv::CapabilityImageBuffer, spv::CapabilityImageQuery, spv::CapabilityDeviceGroup,
        spv::CapabilityStorageImageExtendedFormats, spv::CapabilityDenormPreserve,
        spv::CapabilityDenormFlushToZero, spv::CapabilitySignedZeroInfNanPreserve,
        spv::CapabilityRoundingModeRTE, spv::CapabilityRoundingModeRTZ}) {
    lacking[free] = "";
  }
#define NEEDS(capability, features, name) \
  lacking[spv::Capability##capability] = (features).name ? "" : #name
  NEEDS(Float64, has.head.features, shaderFloat64);
  NEEDS(Int64, has.head.features, shaderInt64);
  NEEDS(Int16, has.head.features, shaderInt16);
  NEEDS(StorageImageReadWithoutFormat, has.head.features, shaderStorageImageReadWithoutFormat);
  NEEDS(StorageImageWriteWithoutFormat, has.head.features, shaderStorageImageWriteWithoutFormat);
  NEEDS(StorageBuffer16BitAccess, has.v11, storageBuffer16BitAccess);
  NEEDS(UniformAndStorageBuffer16BitAccess, has.v11, uniformAndStorageBuffer16BitAccess);
  NEEDS(StoragePushConstant16, has.v11, storagePushConstant16);
  NEEDS(VariablePointersStorageBuffer, has.v11, variablePointersStorageBuffer);
  NEEDS(VariablePointers, has.v11, variablePointers);
  NEEDS(Float16, has.v12, shaderFloat16);
  NEEDS(Int8, has.v12, shaderInt8);
  NEEDS(Int64Atomics, has.v12, shaderBufferInt64Atomics);
  NEEDS(StorageBuffer8BitAccess, has.v12, storageBuffer8BitAccess);
  NEEDS(UniformAndStorageBuffer8BitAccess, has.v12, uniformAndStorageBuffer8BitAccess);
  NEEDS(StoragePushConstant8, has.v12, storagePushConstant8);
  NEEDS(PhysicalStorageBufferAddresses, has.v12, bufferDeviceAddress);
  NEEDS(VulkanMemoryModel, has.v12, vulkanMemoryModel);
  NEEDS(VulkanMemoryModelDeviceScope, has.v12, vulkanMemoryModelDeviceScope);
  NEEDS(ShaderNonUniform, has.v12, descriptorIndexing);
  NEEDS(DotProduct, has.dot, shaderIntegerDotProduct);
  NEEDS(DotProductInputAll, has.dot, shaderIntegerDotProduct);
  NEEDS(DotProductInput4x8Bit, has.dot, shaderIntegerDotProduct);
  NEEDS(DotProductInput4x8BitPacked, has.dot, shaderIntegerDotProduct);
  NEEDS(AtomicFloat16AddEXT, has.atomic2, shaderBufferFloat16AtomicAdd);
  NEEDS(AtomicFloat32AddEXT, has.atomic, shaderBufferFloat32AtomicAdd);
  NEEDS(AtomicFloat64AddEXT, has.atomic, shaderBufferFloat64AtomicAdd);
  NEEDS(AtomicFloat16MinMaxEXT, has.atomic2, shaderBufferFloat16AtomicMinMax);
  NEEDS(AtomicFloat32MinMaxEXT, has.atomic2, shaderBufferFloat32AtomicMinMax);
  NEEDS(AtomicFloat64MinMaxEXT, has.atomic2, shaderBufferFloat64AtomicMinMax);
  NEEDS(ShaderClockKHR, has.clock, shaderSubgroupClock);
  NEEDS(WorkgroupMemoryExplicitLayoutKHR, has.explicit_layout, workgroupMemoryExplicitLayout);
  NEEDS(WorkgroupMemoryExplicitLayout8BitAccessKHR, has.explicit_layout,
        workgroupMemoryExplicitLayout8BitAccess);
  NEEDS(WorkgroupMemoryExplicitLayout16BitAccessKHR, has.explicit_layout,
        workgroupMemoryExplicitLayout16BitAccess);
  NEEDS(CooperativeMatrixNV, has.matrix_nv, cooperativeMatrix);
  NEEDS(ShaderSMBuiltinsNV, has.sm_builtins, shaderSMBuiltins);
#undef NEEDS
#ifdef VK_KHR_cooperative_matrix
  constexpr std::uint32_t kCooperativeMatrixKhr = 6022;  // The SPIR-V headers may be older.
  lacking[kCooperativeMatrixKhr] = has.matrix.cooperativeMatrix ? "" : "cooperativeMatrix";
#endif

  using Subgroup = vk::SubgroupFeatureFlagBits;
  for (const auto& [capability, operations] :
       {std::pair{spv::CapabilityGroupNonUniform, Subgroup::eBasic},
        {spv::CapabilityGroupNonUniformVote, Subgroup::eVote},
        {spv::CapabilityGroupNonUniformArithmetic, Subgroup::eArithmetic},
        {spv::CapabilityGroupNonUniformBallot, Subgroup::eBallot},
        {spv::CapabilityGroupNonUniformShuffle, Subgroup::eShuffle},
        {spv::CapabilityGroupNonUniformShuffleRelative, Subgroup::eShuffleRelative},
        {spv::CapabilityGroupNonUniformClustered, Subgroup::eClustered},
        {spv::CapabilityGroupNonUniformQuad, Subgroup::eQuad},
        {spv::CapabilityGroupNonUniformPartitionedNV, Subgroup::ePartitionedNV}}) {
    lacking[capability] =
        subgroups & operations ? "" : "subgroup operations of the kind " + to_string(operations);
  }
  return lacking;
}

void check_float_mode(const vk::PhysicalDeviceVulkan12Properties& has, std::uint32_t mode,
                      std::uint32_t bits) {
#define WIDTHS(Mode, name)                                                  \
  if (mode == spv::ExecutionMode##Mode && !(bits == 16   ? has.name##16     \
                                            : bits == 32 ? has.name##32     \
                                                         : has.name##64)) { \
    throw Unsupported(fmt::format("the device lacks " #name "{}", bits));   \
  }
  WIDTHS(DenormPreserve, shaderDenormPreserveFloat)
  WIDTHS(DenormFlushToZero, shaderDenormFlushToZeroFloat)
  WIDTHS(SignedZeroInfNanPreserve, shaderSignedZeroInfNanPreserveFloat)
  WIDTHS(RoundingModeRTE, shaderRoundingModeRTEFloat)
  WIDTHS(RoundingModeRTZ, shaderRoundingModeRTZFloat)
#undef WIDTHS
}

}  // namespace

void open_with_features(Context& context, bool robust) {
  FeatureChain chain(context);
  // These would change the code that is timed, or how buffers are placed.
  chain.head.features.robustBufferAccess &= robust ? VK_TRUE : VK_FALSE;
  chain.v12.bufferDeviceAddressCaptureReplay = VK_FALSE;
  chain.matrix_nv.cooperativeMatrixRobustBufferAccess &= chain.head.features.robustBufferAccess;
#ifdef VK_KHR_cooperative_matrix
  chain.matrix.cooperativeMatrixRobustBufferAccess &= chain.head.features.robustBufferAccess;
#endif

  const auto properties =
      context.physical
          .getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                          vk::PhysicalDeviceVulkan12Properties>();
  context.lacking = lacking_features(
      chain, properties.get<vk::PhysicalDeviceVulkan11Properties>().subgroupSupportedOperations);
  context.v12 = properties.get<vk::PhysicalDeviceVulkan12Properties>();
  if (chain.sizes.subgroupSizeControl == VK_FALSE || chain.sizes.computeFullSubgroups == VK_FALSE) {
    context.info.limits.min_subgroup_size = context.info.limits.max_subgroup_size = 0;
  }
  context.has_addresses = chain.v12.bufferDeviceAddress != VK_FALSE;
  context.has_statistics = chain.executables.pipelineExecutableInfo != VK_FALSE;

  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = context.queue_family, .queueCount = 1, .pQueuePriorities = &priority};
  context.device = context.physical.createDevice(
      {.pNext = &chain.head,
       .queueCreateInfoCount = 1,
       .pQueueCreateInfos = &queue,
       .enabledExtensionCount = static_cast<std::uint32_t>(chain.extensions.size()),
       .ppEnabledExtensionNames = chain.extensions.data()});
}

void check_features(const Context& context, const Interface& interface) {
  constexpr std::uint32_t kSpirv16 = 0x10600;
  if (interface.spirv_version >= kSpirv16 && context.info.vulkan_minor < 3) {
    throw Unsupported("the device lacks Vulkan 1.3, which SPIR-V 1.6 needs");
  }
  for (const std::uint32_t capability : interface.capabilities) {
    const auto known = context.lacking.find(capability);
    if (known == context.lacking.end()) {
      throw Unsupported(fmt::format(
          "this build of vkbench knows no device feature for SPIR-V capability {}", capability));
    }
    if (!known->second.empty()) {
      throw Unsupported("the device lacks " + known->second);
    }
  }
  for (const auto& [mode, bits] : interface.float_modes) {
    check_float_mode(context.v12, mode, bits);
  }
}

}  // namespace vkbench
