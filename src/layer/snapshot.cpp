#include "layer/snapshot.h"

#include <algorithm>
#include <utility>

#include "base/align.h"
#include "launch/memory_types.h"

namespace vkbench::layer {
namespace {

// Some devices allow only 4,096 allocations, and the program needs its own.
constexpr std::size_t kMostSnapshots = 1024;
constexpr VkDeviceSize kLargestTexel = 16;

}  // namespace

std::unique_ptr<Snapshot> Snapshot::make(Device& device, Description description) {
  auto snapshot = std::make_unique<Snapshot>(device, std::move(description));
  return snapshot->allocate() ? std::move(snapshot) : nullptr;
}

Snapshot::Snapshot(Device& device, Description description)
    : device_(device), description_(std::move(description)) {
  for (const std::uint64_t part : snapshot_parts(description_.dispatch)) {
    offsets_.push_back(bytes_);
    bytes_ += align_up(part, kLargestTexel);
  }
  ++device_.snapshots;
  device_.snapshot_bytes += bytes_;
}

Snapshot::~Snapshot() {
  device_.next.DestroyBuffer(device_.handle, buffer_, nullptr);
  device_.next.FreeMemory(device_.handle, memory_, nullptr);
  --device_.snapshots;
  device_.snapshot_bytes -= bytes_;
}

bool Snapshot::allocate() {
  const Next& next = device_.next;
  const VkBufferCreateInfo request{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = bytes_,
                                   .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  if (device_.snapshots > kMostSnapshots ||
      next.CreateBuffer(device_.handle, &request, nullptr, &buffer_) != VK_SUCCESS) {
    return false;
  }
  VkMemoryRequirements needs{};
  next.GetBufferMemoryRequirements(device_.handle, buffer_, &needs);
  const VkPhysicalDeviceMemoryProperties& all = device_.memory;
  const std::optional<std::uint32_t> type = host_memory_type(all, needs.memoryTypeBits);
  if (!type ||
      device_.snapshot_bytes > all.memoryHeaps[all.memoryTypes[*type].heapIndex].size / 4) {
    return false;
  }
  const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                        *type};
  return next.AllocateMemory(device_.handle, &allocation, nullptr, &memory_) == VK_SUCCESS &&
         next.BindBufferMemory(device_.handle, buffer_, memory_, 0) == VK_SUCCESS &&
         next.MapMemory(device_.handle, memory_, 0, VK_WHOLE_SIZE, 0, &mapping_) == VK_SUCCESS;
}

// An image that can't be copied in its layout has another between the two barriers. A shader
// writes only to one that can.
void Snapshot::record_barrier(VkCommandBuffer commands, Moment moment, bool opens) const {
  constexpr VkAccessFlags kAny = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  constexpr VkImageLayout kCopied = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
  std::vector<VkImageMemoryBarrier> images;
  for (const Source& source : description_.sources) {
    const VkImageSubresourceRange range{source.level.aspectMask, source.level.mipLevel, 1,
                                        source.level.baseArrayLayer, 1};
    const auto is_same = [&](const VkImageMemoryBarrier& other) {
      return other.image == source.image &&
             other.subresourceRange.baseMipLevel == range.baseMipLevel &&
             other.subresourceRange.baseArrayLayer == range.baseArrayLayer;
    };
    if (moment == Moment::before && source.image != VK_NULL_HANDLE &&
        source.layout != VK_IMAGE_LAYOUT_GENERAL && std::ranges::none_of(images, is_same)) {
      images.push_back({VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, nullptr, kAny, kAny,
                        opens ? source.layout : kCopied, opens ? kCopied : source.layout,
                        VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, source.image, range});
    }
  }
  const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, kAny,
                            kAny | VK_ACCESS_HOST_READ_BIT};
  device_.next.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                                  0, 1, &all, 0, nullptr, static_cast<std::uint32_t>(images.size()),
                                  images.data());
}

void Snapshot::record_copies(VkCommandBuffer commands, Moment moment) const {
  const std::vector<recording::Region>& regions = description_.dispatch.regions;
  record_barrier(commands, moment, true);
  auto part = offsets_.begin();
  for (std::size_t index = 0; index < description_.sources.size(); ++index) {
    const bool is_writable = index < regions.size() && regions[index].is_writable;
    const auto own = std::exchange(part, part + (is_writable ? 2 : 1));
    if (moment == Moment::after && !is_writable) {
      continue;
    }
    const VkDeviceSize offset = own[moment == Moment::after ? 1 : 0];
    const Source& source = description_.sources[index];
    for (auto [buffer, copy] : source.pieces) {
      copy.dstOffset += offset;
      device_.next.CmdCopyBuffer(commands, buffer, buffer_, 1, &copy);
    }
    if (source.image != VK_NULL_HANDLE) {
      const auto [width, height, depth] = regions[index].image.value().extent;
      const VkBufferImageCopy copy{offset, 0, 0, source.level, {}, {width, height, depth}};
      device_.next.CmdCopyImageToBuffer(commands, source.image,
                                        source.layout == VK_IMAGE_LAYOUT_GENERAL
                                            ? source.layout
                                            : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                        buffer_, 1, &copy);
    }
  }
  record_barrier(commands, moment, false);
}

std::vector<std::string_view> Snapshot::parts() const {
  std::vector<std::string_view> all;
  for (const std::uint64_t bytes : snapshot_parts(description_.dispatch)) {
    all.emplace_back(static_cast<const char*>(mapping_) + offsets_[all.size()], bytes);
  }
  return all;
}

}  // namespace vkbench::layer
