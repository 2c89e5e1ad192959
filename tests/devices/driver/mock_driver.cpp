// A Vulkan driver that runs on lavapipe, but has the traits of other devices: those listed in
// VKBENCH_MOCK. It lies below the validation layer, which therefore holds vkbench to them.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

bool has(std::string_view trait) {
  const char* traits = std::getenv("VKBENCH_MOCK");
  return traits != nullptr && std::string_view(traits).find(trait) != std::string_view::npos;
}

constexpr VkDeviceSize kSmallHeap = 512 << 20;

template <class Function>
Function from_lavapipe(const char* name) {
  static void* const library = dlopen(VKBENCH_LAVAPIPE, RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(library, name));
}

// Lavapipe's own function behind one of the replacements below.
template <auto kReplacement>
decltype(kReplacement) original = nullptr;

template <class Struct>
Struct* in_chain(void* chain, VkStructureType type) {
  auto* link = static_cast<VkBaseOutStructure*>(chain);
  while (link != nullptr && link->sType != type) {
    link = link->pNext;
  }
  return reinterpret_cast<Struct*>(link);
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  original<get_properties>(device, properties);
  properties->deviceType =
      has("gpu") ? VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU : properties->deviceType;
  properties->apiVersion = has("vulkan_1_2") ? VK_API_VERSION_1_2 : properties->apiVersion;
}

void get_properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
  original<get_properties2>(device, properties);
  get_properties(device, &properties->properties);
  auto* sizes = in_chain<VkPhysicalDeviceSubgroupSizeControlProperties>(
      properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES);
  auto* v11 = in_chain<VkPhysicalDeviceVulkan11Properties>(
      properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
  auto* v12 = in_chain<VkPhysicalDeviceVulkan12Properties>(
      properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
  auto* v13 = in_chain<VkPhysicalDeviceVulkan13Properties>(
      properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES);
  if (sizes != nullptr && has("fixed_subgroups")) {
    sizes->requiredSubgroupSizeStages = 0;
  }
  if (v13 != nullptr && has("fixed_subgroups")) {
    v13->requiredSubgroupSizeStages = 0;
  }
  if (v11 != nullptr && has("no_subgroup_arithmetic")) {
    v11->subgroupSupportedOperations &= ~VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
  }
  if (v12 != nullptr && has("no_f16_controls")) {
    v12->shaderRoundingModeRTEFloat16 = v12->shaderSignedZeroInfNanPreserveFloat16 = VK_FALSE;
  }
  if (v12 != nullptr && has("keeps_f16_subnormals")) {  // As lavapipe does, without saying so.
    v12->shaderDenormPreserveFloat16 = VK_TRUE;
  }
  if (v12 != nullptr && has("tied_float_modes")) {
    v12->roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    v12->denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  }
}

void get_features2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* features) {
  original<get_features2>(device, features);
  auto* v12 = in_chain<VkPhysicalDeviceVulkan12Features>(
      features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  if (v12 != nullptr && has("few_features")) {
    v12->shaderSubgroupExtendedTypes = v12->scalarBlockLayout = VK_FALSE;
    v12->shaderFloat16 = v12->shaderInt8 = features->features.shaderInt16 = VK_FALSE;
  }
}

void get_memory(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties* memory) {
  original<get_memory>(device, memory);
  memory->memoryHeaps[0].size = has("small_heap") ? kSmallHeap : memory->memoryHeaps[0].size;
}

// Like many drivers it lets a heap overflow. It notes that, and each copy's size, in the current
// folder for the test to read.
std::map<VkDeviceMemory, VkDeviceSize> allocations;

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* request,
                  const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  const VkResult result = original<allocate>(device, request, allocator, memory);
  allocations[*memory] = request->allocationSize;
  VkDeviceSize total = 0;
  for (const auto& allocation : allocations) {
    total += allocation.second;
  }
  if (has("small_heap") && total > kSmallHeap) {
    std::ofstream("heap_overflow") << total;
  }
  return result;
}

void release(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
  allocations.erase(memory);
  original<release>(device, memory, allocator);
}

// Fails the second time that any process in the current folder opens it.
VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* request,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  if (has("fails_to_reopen") && (std::ofstream("openings", std::ios::app) << '.').tellp() == 2) {
    return VK_ERROR_INITIALIZATION_FAILED;
  }
  return original<create_device>(physical, request, allocator, device);
}

// MoltenVK puts each run of dispatches or of copies into one Metal encoder, and writes the
// timestamps among them only when that ends.
enum class Encoder { none, compute, blit };

struct Recording {
  Encoder encoder = Encoder::none;
  std::vector<std::pair<VkQueryPool, std::uint32_t>> timestamps;
};

std::map<VkCommandBuffer, Recording> recordings;

void write_timestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage, VkQueryPool pool,
                     std::uint32_t query) {
  if (has("late_timestamps")) {
    recordings[commands].timestamps.emplace_back(pool, query);
  } else {
    original<write_timestamp>(commands, stage, pool, query);
  }
}

void switch_encoder(VkCommandBuffer commands, Encoder next) {
  Recording& recording = recordings[commands];
  if (recording.encoder != next || next == Encoder::none) {
    for (const auto& [pool, query] : recording.timestamps) {
      original<write_timestamp>(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, query);
    }
    recording = {next};
  }
}

void dispatch(VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  switch_encoder(commands, Encoder::compute);
  original<dispatch>(commands, x, y, z);
}

void copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, std::uint32_t count,
          const VkBufferCopy* regions) {
  switch_encoder(commands, Encoder::blit);
  if (has("small_heap")) {
    std::ofstream("copies", std::ios::app) << regions->size << '\n';
  }
  original<copy>(commands, from, to, count, regions);
}

VkResult end_commands(VkCommandBuffer commands) {
  switch_encoder(commands, Encoder::none);
  return original<end_commands>(commands);
}

// Lavapipe can't be made to flush, so this refuses what such a device would get wrong: a module
// that declares a 16-bit float, or packs or unpacks one.
VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo* request,
                       const VkAllocationCallbacks* allocator, VkShaderModule* module) {
  constexpr std::uint32_t kTypeFloat = 22, kExtInst = 12, kPackHalf = 58, kUnpackHalf = 62;
  std::span words = std::span(request->pCode, request->codeSize / 4).subspan(5);
  for (; has("flushes_f16") && !words.empty(); words = words.subspan(words[0] >> 16)) {
    const std::uint32_t op = words[0] & 0xffff;
    if ((op == kTypeFloat && words[2] == 16) ||
        (op == kExtInst && (words[4] == kPackHalf || words[4] == kUnpackHalf))) {
      return VK_ERROR_UNKNOWN;
    }
  }
  return original<create_module>(device, request, allocator, module);
}

PFN_vkVoidFunction replaced(std::string_view name, PFN_vkVoidFunction function);

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
  return replaced(name, original<get_device_function>(device, name));
}

template <auto kReplacement>
PFN_vkVoidFunction replace(PFN_vkVoidFunction function) {
  original<kReplacement> = reinterpret_cast<decltype(kReplacement)>(function);
  return reinterpret_cast<PFN_vkVoidFunction>(kReplacement);
}

PFN_vkVoidFunction replaced(std::string_view name, PFN_vkVoidFunction function) {
  static const std::map<std::string_view, PFN_vkVoidFunction (*)(PFN_vkVoidFunction)> replacers{
      {"vkGetPhysicalDeviceProperties", replace<get_properties>},
      {"vkGetPhysicalDeviceProperties2", replace<get_properties2>},
      {"vkGetPhysicalDeviceFeatures2", replace<get_features2>},
      {"vkGetPhysicalDeviceMemoryProperties", replace<get_memory>},
      {"vkCreateDevice", replace<create_device>},
      {"vkGetDeviceProcAddr", replace<get_device_function>},
      {"vkAllocateMemory", replace<allocate>},
      {"vkFreeMemory", replace<release>},
      {"vkCreateShaderModule", replace<create_module>},
      {"vkCmdWriteTimestamp", replace<write_timestamp>},
      {"vkCmdDispatch", replace<dispatch>},
      {"vkCmdCopyBuffer", replace<copy>},
      {"vkEndCommandBuffer", replace<end_commands>}};
  const auto found = replacers.find(name);
  return function != nullptr && found != replacers.end() ? found->second(function) : function;
}

}  // namespace

extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(std::uint32_t* version) {
  *version = std::min(*version, 5U);  // Later ones look more functions up by name.
  return from_lavapipe<VkResult (*)(std::uint32_t*)>(__func__)(version);
}

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  return replaced(name, from_lavapipe<PFN_vkGetInstanceProcAddr>(__func__)(instance, name));
}

// For the functions that are newer than the loader.
extern "C" PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance,
                                                              const char* name) {
  return replaced(name, from_lavapipe<PFN_vkGetInstanceProcAddr>(__func__)(instance, name));
}
