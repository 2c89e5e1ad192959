#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>
#include <vulkan/vulkan_raii.hpp>

// Just enough of a Vulkan program to be captured.
namespace captured {

using Type = vk::DescriptorType;
using Commands = const vk::raii::CommandBuffer&;
inline constexpr auto kCompute = vk::PipelineBindPoint::eCompute;

struct Kernel {
  vk::raii::DescriptorSetLayout set_layout = nullptr;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::Pipeline pipeline = nullptr;
};

struct KernelRequest {
  std::string shader = "scale";
  std::vector<Type> types{Type::eStorageBuffer, Type::eStorageBuffer};
  bool pushes_descriptors = false;
  std::uint32_t turns = 1;
  std::string name;  // By default the shader's.
};

struct Buffer {
  vk::raii::Buffer handle = nullptr;
  std::span<float> values;

  vk::DescriptorBufferInfo range(vk::DeviceSize offset = 0,
                                 vk::DeviceSize bytes = VK_WHOLE_SIZE) const {
    return {*handle, offset, bytes};
  }
};

class Engine {
 public:
  Engine();

  // Each has values of its own, and no usage that a copy out of it would need.
  const Buffer& buffer(std::size_t floats);
  // Of 8 x 8 texels of four floats, filled and left in that layout.
  vk::ImageView image(vk::ImageUsageFlags usage, vk::ImageLayout layout);
  const Kernel& kernel(const KernelRequest& request = {});
  vk::DescriptorSet set(const Kernel& kernel);
  vk::DescriptorSet set(const Kernel& kernel, const std::vector<vk::DescriptorBufferInfo>& ranges,
                        Type type = Type::eStorageBuffer);

  struct Recorded {
    vk::raii::CommandPool pool;
    vk::raii::CommandBuffer commands;
  };
  // Safe from any thread. It ends with a barrier.
  Recorded record(const std::function<void(Commands)>& fill, vk::CommandBufferLevel level = {},
                  vk::CommandBufferUsageFlags flags = {}) const;
  void submit(const Recorded& recorded, std::size_t queue = 0, vk::Fence fence = {});
  void run(const std::function<void(Commands)>& fill, std::size_t queue = 0);

  // Of every buffer.
  std::uint64_t checksum() const;

 private:
  vk::raii::DeviceMemory& allocate(const vk::MemoryRequirements& needs,
                                   vk::MemoryPropertyFlags flags);

  vk::raii::Context context_;
  vk::raii::Instance instance_ = nullptr;
  vk::raii::PhysicalDevice physical_ = nullptr;

 public:
  vk::raii::Device device = nullptr;

 private:
  std::mutex submitting_;
  std::vector<vk::raii::Queue> queues_;
  vk::raii::DescriptorPool pool_ = nullptr;
  std::deque<vk::raii::DescriptorSet> sets_;
  std::deque<vk::raii::DeviceMemory> memories_;
  std::deque<Buffer> buffers_;
  std::deque<vk::raii::Image> images_;
  std::deque<vk::raii::ImageView> views_;
  std::deque<Kernel> kernels_;
};

void barrier(Commands commands);

}  // namespace captured
