#include "engine.h"

#include <bit>
#include <fstream>
#include <sstream>

namespace captured {

Engine::Engine() {
  const vk::ApplicationInfo application{.apiVersion = VK_API_VERSION_1_2};
  const char* names = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  instance_ = context_.createInstance({.pApplicationInfo = &application,
                                       .enabledExtensionCount = 1,
                                       .ppEnabledExtensionNames = &names});
  physical_ = instance_.enumeratePhysicalDevices().at(0);
  const std::array priorities{1.0F, 1.0F};
  const vk::DeviceQueueCreateInfo queues{
      .queueCount = std::min(2U, physical_.getQueueFamilyProperties().at(0).queueCount),
      .pQueuePriorities = priorities.data()};
  const vk::PhysicalDeviceVulkan12Features features{.bufferDeviceAddress = VK_TRUE};
  const char* pushing = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
  device = physical_.createDevice({.pNext = &features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queues,
                                   .enabledExtensionCount = 1,
                                   .ppEnabledExtensionNames = &pushing});
  for (std::uint32_t index = 0; index < queues.queueCount; ++index) {
    queues_.push_back(device.getQueue(0, index));
  }
  std::vector<vk::DescriptorPoolSize> sizes;
  for (int type = 0; type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC; ++type) {
    sizes.push_back({static_cast<Type>(type), 64});
  }
  pool_ =
      device.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                   .maxSets = 32,
                                   .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                   .pPoolSizes = sizes.data()});
}

vk::raii::DeviceMemory& Engine::allocate(const vk::MemoryRequirements& needs,
                                         vk::MemoryPropertyFlags flags) {
  const vk::PhysicalDeviceMemoryProperties all = physical_.getMemoryProperties();
  std::uint32_t type = 0;
  while ((needs.memoryTypeBits >> type & 1U) == 0 ||
         (all.memoryTypes.at(type).propertyFlags & flags) != flags) {
    ++type;
  }
  const vk::MemoryAllocateFlagsInfo addressable{.flags =
                                                    vk::MemoryAllocateFlagBits::eDeviceAddress};
  return memories_.emplace_back(device.allocateMemory(
      {.pNext = &addressable, .allocationSize = needs.size, .memoryTypeIndex = type}));
}

const Buffer& Engine::buffer(std::size_t floats) {
  using enum vk::BufferUsageFlagBits;
  Buffer& made = buffers_.emplace_back();
  made.handle =
      device.createBuffer({.size = 4 * floats,
                           .usage = eStorageBuffer | eUniformBuffer | eUniformTexelBuffer |
                                    eStorageTexelBuffer | eIndirectBuffer | eShaderDeviceAddress});
  const auto& memory =
      allocate(made.handle.getMemoryRequirements(), vk::MemoryPropertyFlagBits::eHostVisible |
                                                        vk::MemoryPropertyFlagBits::eHostCoherent);
  made.handle.bindMemory(*memory, 0);
  made.values = {static_cast<float*>(memory.mapMemory(0, VK_WHOLE_SIZE)), floats};
  for (std::size_t at = 0; at < floats; ++at) {
    made.values[at] = static_cast<float>((at * 37 + buffers_.size() * 11) % 101) / 64;
  }
  return made;
}

vk::ImageView Engine::image(vk::ImageUsageFlags usage, vk::ImageLayout layout) {
  constexpr vk::Format kFormat = vk::Format::eR32G32B32A32Sfloat;
  constexpr vk::ImageSubresourceRange kAll{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};
  const auto& image = images_.emplace_back(
      device.createImage({.imageType = vk::ImageType::e2D,
                          .format = kFormat,
                          .extent = {8, 8, 1},
                          .mipLevels = 1,
                          .arrayLayers = 1,
                          .usage = usage | vk::ImageUsageFlagBits::eTransferDst}));
  image.bindMemory(*allocate(image.getMemoryRequirements(), {}), 0);
  const vk::raii::Buffer source =
      device.createBuffer({.size = 1024, .usage = vk::BufferUsageFlagBits::eTransferSrc});
  buffer(256);
  source.bindMemory(*memories_.back(), 0);
  run([&](Commands commands) {
    const auto change = [&](vk::ImageLayout from, vk::ImageLayout to) {
      constexpr auto kAny = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite;
      commands.pipelineBarrier(vk::PipelineStageFlagBits::eAllCommands,
                               vk::PipelineStageFlagBits::eAllCommands, {}, {}, {},
                               vk::ImageMemoryBarrier{.srcAccessMask = kAny,
                                                      .dstAccessMask = kAny,
                                                      .oldLayout = from,
                                                      .newLayout = to,
                                                      .image = *image,
                                                      .subresourceRange = kAll});
    };
    change(vk::ImageLayout::eUndefined, vk::ImageLayout::eTransferDstOptimal);
    commands.copyBufferToImage(*source, *image, vk::ImageLayout::eTransferDstOptimal,
                               vk::BufferImageCopy{.imageSubresource = {kAll.aspectMask, 0, 0, 1},
                                                   .imageExtent = {8, 8, 1}});
    change(vk::ImageLayout::eTransferDstOptimal, layout);
  });
  return *views_.emplace_back(device.createImageView({.image = *image,
                                                      .viewType = vk::ImageViewType::e2D,
                                                      .format = kFormat,
                                                      .subresourceRange = kAll}));
}

const Kernel& Engine::kernel(const KernelRequest& request) {
  constexpr auto kStage = vk::ShaderStageFlagBits::eCompute;
  std::vector<vk::DescriptorSetLayoutBinding> bindings;
  bindings.reserve(request.types.size());
  for (const Type type : request.types) {
    bindings.push_back({static_cast<std::uint32_t>(bindings.size()), type, 1, kStage});
  }
  Kernel& made = kernels_.emplace_back();
  made.set_layout = device.createDescriptorSetLayout(
      {.flags = request.pushes_descriptors
                    ? vk::DescriptorSetLayoutCreateFlagBits::ePushDescriptorKHR
                    : vk::DescriptorSetLayoutCreateFlags(),
       .bindingCount = static_cast<std::uint32_t>(bindings.size()),
       .pBindings = bindings.data()});
  const vk::PushConstantRange arguments{kStage, 0, 16};
  made.layout = device.createPipelineLayout({.setLayoutCount = 1,
                                             .pSetLayouts = &*made.set_layout,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &arguments});

  std::ostringstream file;
  file << std::ifstream(VKBENCH_MODULES + request.shader + ".spv", std::ios::binary).rdbuf();
  const std::string words = file.str();
  const auto module = device.createShaderModule(
      {.codeSize = words.size(), .pCode = reinterpret_cast<const std::uint32_t*>(words.data())});
  const std::array values{std::bit_cast<std::uint32_t>(0.75F), request.turns};
  const std::array<vk::SpecializationMapEntry, 2> entries{{{0, 0, 4}, {1, 4, 4}}};
  const vk::SpecializationInfo constants{2, entries.data(), sizeof values, values.data()};
  made.pipeline =
      device.createComputePipeline(nullptr, {.flags = vk::PipelineCreateFlagBits::eDispatchBase,
                                             .stage = {.stage = kStage,
                                                       .module = *module,
                                                       .pName = "main",
                                                       .pSpecializationInfo = &constants},
                                             .layout = *made.layout});
  device.setDebugUtilsObjectNameEXT(
      {.objectType = vk::ObjectType::ePipeline,
       .objectHandle = std::bit_cast<std::uint64_t>(*made.pipeline),
       .pObjectName = (request.name.empty() ? request.shader : request.name).c_str()});
  return made;
}

vk::DescriptorSet Engine::set(const Kernel& kernel) {
  return *sets_.emplace_back(
      std::move(device
                    .allocateDescriptorSets({.descriptorPool = *pool_,
                                             .descriptorSetCount = 1,
                                             .pSetLayouts = &*kernel.set_layout})
                    .front()));
}

vk::DescriptorSet Engine::set(const Kernel& kernel,
                              const std::vector<vk::DescriptorBufferInfo>& ranges, Type type) {
  const vk::DescriptorSet made = set(kernel);
  // One write runs on through all the bindings.
  device.updateDescriptorSets(
      vk::WriteDescriptorSet{.dstSet = made,
                             .descriptorCount = static_cast<std::uint32_t>(ranges.size()),
                             .descriptorType = type,
                             .pBufferInfo = ranges.data()},
      {});
  return made;
}

Engine::Recorded Engine::record(const std::function<void(Commands)>& fill,
                                vk::CommandBufferLevel level,
                                vk::CommandBufferUsageFlags flags) const {
  vk::raii::CommandPool pool = device.createCommandPool({});
  auto commands = std::move(
      device.allocateCommandBuffers({.commandPool = *pool, .level = level, .commandBufferCount = 1})
          .front());
  const vk::CommandBufferInheritanceInfo nothing;
  commands.begin({.flags = flags, .pInheritanceInfo = &nothing});
  fill(commands);
  barrier(commands);
  commands.end();
  return {std::move(pool), std::move(commands)};
}

void Engine::submit(const Recorded& recorded, std::size_t queue, vk::Fence fence) {
  const std::scoped_lock lock(submitting_);
  queues_[queue % queues_.size()].submit(
      vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*recorded.commands}, fence);
}

void Engine::run(const std::function<void(Commands)>& fill, std::size_t queue) {
  constexpr std::uint64_t kMinute = 60'000'000'000;
  const Recorded recorded = record(fill);
  const vk::raii::Fence done = device.createFence({});
  submit(recorded, queue, *done);
  if (device.waitForFences(*done, VK_TRUE, kMinute) != vk::Result::eSuccess) {
    throw std::runtime_error("the device hangs");
  }
}

std::uint64_t Engine::checksum() const {
  std::uint64_t sum = 0;
  for (const Buffer& each : buffers_) {
    for (const float value : each.values) {
      sum = sum * 31 + std::bit_cast<std::uint32_t>(value);
    }
  }
  return sum;
}

void barrier(Commands commands) {
  using enum vk::AccessFlagBits;
  commands.pipelineBarrier(
      vk::PipelineStageFlagBits::eAllCommands,
      vk::PipelineStageFlagBits::eAllCommands | vk::PipelineStageFlagBits::eHost, {},
      vk::MemoryBarrier{.srcAccessMask = eMemoryWrite,
                        .dstAccessMask = eMemoryRead | eMemoryWrite | eHostRead},
      {}, {});
}

}  // namespace captured
