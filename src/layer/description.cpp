#include "layer/description.h"

#include <algorithm>
#include <cstring>

#include "launch/vulkan_formats.h"
#include "layer/link.h"

namespace vkbench::layer {
namespace {

struct Obstacle {
  std::string reason;
};

void require(bool holds, const char* reason) {
  if (!holds) {
    throw Obstacle{reason};
  }
}

template <class Table>
const auto& known(const Table& table, const typename Table::key_type& key) {
  const auto* found = find_in(table, key);
  require(found != nullptr, "a descriptor is null, stale or in a descriptor buffer");
  return *found;
}

TexelFormat format_of(VkFormat name) {
  const std::optional<TexelFormat> format = texel_format(name);
  require(format.has_value(), "its texels have a packed, compressed, sRGB or depth format");
  return format.value();
}

SamplerState sampler_of(const VkSamplerCreateInfo& given, std::uint32_t dimensions) {
  const VkSamplerAddressMode address = given.addressModeU;
  require(given.pNext == nullptr && given.magFilter == given.minFilter &&
              given.magFilter <= VK_FILTER_LINEAR &&
              address <= VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER && given.addressModeV == address &&
              (dimensions < 3 || given.addressModeW == address) &&
              given.unnormalizedCoordinates == VK_FALSE &&
              (address != VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER ||
               given.borderColor <= VK_BORDER_COLOR_INT_TRANSPARENT_BLACK),
          "a sampler does more than a spec can say");
  return {static_cast<SamplerState::Filter>(given.magFilter),
          static_cast<SamplerState::Address>(address)};
}

bool is_identity(const VkComponentMapping& mapping) {
  int own = VK_COMPONENT_SWIZZLE_R;
  return std::ranges::all_of(
      std::array{mapping.r, mapping.g, mapping.b, mapping.a},
      [&](int swizzle) { return swizzle == own++ || swizzle == VK_COMPONENT_SWIZZLE_IDENTITY; });
}

class Describer {
 public:
  Describer(const Device& device, const Bound& bound, Description& out)
      : device_(device), bound_(bound), dispatch_(out.dispatch), sources_(out.sources) {}

  void run(const Grid& grid) {
    require(bound_.pipeline && bound_.pipeline->words,
            "its shader is no pipeline made of a module");
    dispatch_.kernel = bound_.pipeline->kernel;
    const recording::Needs& needs = Link::get().needs_of(*bound_.pipeline);
    require(needs.obstacle.empty(), needs.obstacle.c_str());
    require(!grid.has_base, "its first workgroup isn't 0");
    dispatch_.push_constants = bound_.push_constants;
    dispatch_.push_constants.resize(needs.push_constant_bytes);
    for (const recording::Needs::Use& use : needs.uses) {
      add_binding(use);
    }
    if (needs.uses_addresses) {
      add_pointers();
    }
    merge_ranges();
    if (dispatch_.is_indirect) {
      check_copyable(grid.indirect);
      sources_.push_back({{{grid.indirect, {grid.offset, 0, sizeof grid.groups}}}});
    }
  }

 private:
  // Bytes of a buffer, for the descriptor or the pointer at `user`.
  struct Range {
    VkBuffer buffer;
    VkDeviceSize offset;
    VkDeviceSize bytes;
    bool is_writable;
    std::optional<TexelFormat> format;
    bool is_pointer;
    std::size_t user;
    std::pair<const void*, VkDeviceSize> place;  // In memory, where two buffers may overlap too.
  };

  const Buffer& check_copyable(VkBuffer handle) const {
    const Buffer& buffer = known(device_.buffers, handle);
    require(buffer.can_copy, "a buffer's usage forbids copying it");
    return buffer;
  }

  void add_range(Range range) {
    const Buffer& buffer = check_copyable(range.buffer);
    range.bytes = std::min(range.bytes, buffer.bytes - std::min(range.offset, buffer.bytes));
    require(range.bytes > 0, "a descriptor is empty");
    range.place = {
        buffer.memory != VK_NULL_HANDLE ? static_cast<const void*>(buffer.memory) : &buffer,
        buffer.memory_offset + range.offset};
    ranges_.push_back(range);
  }

  void add_binding(const recording::Needs::Use& use) {
    const Bound::Set& set = known(bound_.sets, use.slot.first);
    const SetLayout::Binding& binding = known(set.set->layout->bindings, use.slot.second);
    require(!binding.may_change, "a descriptor may be updated after it is bound");
    require(binding.type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC,
            "a descriptor is inline, mutable or of another rare type");
    for (std::uint32_t element = 0; element < (use.count > 0 ? use.count : binding.count);
         ++element) {
      const bool is_fixed = element < binding.samplers.size();
      Descriptor given = is_fixed && binding.type == VK_DESCRIPTOR_TYPE_SAMPLER
                             ? Descriptor{}
                             : known(set.set->descriptors, binding.first + element);
      given.image.sampler = is_fixed ? binding.samplers[element] : given.image.sampler;
      if (binding.type >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC) {
        given.buffer.offset += set.dynamic_offsets.at(binding.first_dynamic + element);
      }
      add_descriptor(use, binding.type, given);
    }
  }

  void add_descriptor(const recording::Needs::Use& use, VkDescriptorType type,
                      const Descriptor& given) {
    const std::size_t user = dispatch_.descriptors.size();
    recording::Descriptor& descriptor =
        dispatch_.descriptors.emplace_back(recording::Descriptor{use.slot});
    if (type == VK_DESCRIPTOR_TYPE_SAMPLER) {
      descriptor.sampler = sampler_of(known(device_.samplers, given.image.sampler), 2);
    } else if (type <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) {
      descriptor.region = add_image(given.image, type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                    use.is_writable);
    } else if (type <= VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
      const VkBufferViewCreateInfo& view = known(device_.buffer_views, given.texels);
      const TexelFormat format = format_of(view.format);
      descriptor.channels = format.components;
      add_range({view.buffer, view.offset, view.range, use.is_writable, format, false, user});
    } else {
      add_range({given.buffer.buffer,
                 given.buffer.offset,
                 given.buffer.range,
                 use.is_writable,
                 {},
                 false,
                 user});
    }
  }

  std::uint32_t add_image(const VkDescriptorImageInfo& given, bool has_sampler, bool is_writable) {
    const VkImageViewCreateInfo& view = known(device_.image_views, given.imageView);
    const VkImageCreateInfo& image = known(device_.images, view.image);
    const VkImageSubresourceRange& part = view.subresourceRange;
    const TexelFormat format = format_of(view.format);
    require((image.usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) != 0,
            "an image's usage forbids copying it");
    require(std::min(part.levelCount, image.mipLevels - part.baseMipLevel) == 1,
            "an image has mipmaps");
    require(is_identity(view.components), "an image is swizzled");
    require((view.viewType == VK_IMAGE_VIEW_TYPE_3D) == (image.imageType == VK_IMAGE_TYPE_3D),
            "an image is a slice of a 3D one");
    const auto side = [&](std::uint32_t whole) { return std::max(whole >> part.baseMipLevel, 1U); };
    ImageShape shape{
        image.imageType == VK_IMAGE_TYPE_3D ? 3U : 2U,
        {side(image.extent.width), side(image.extent.height), side(image.extent.depth)},
        format.components};
    if (has_sampler) {
      shape.sampler = sampler_of(known(device_.samplers, given.sampler), shape.dimensions);
    }
    // What is only read may be copied twice, but a write must reach each view.
    for (std::uint32_t index = 0; index < sources_.size(); ++index) {
      recording::Region& other = dispatch_.regions[index];
      const Source& source = sources_[index];
      if (source.image == view.image && source.level.mipLevel == part.baseMipLevel &&
          source.level.baseArrayLayer == part.baseArrayLayer &&
          (is_writable || other.is_writable)) {
        require(other.format == format, "an image is written and seen in two formats");
        other.is_writable = true;
        other.image = has_sampler ? shape : other.image;
        return index;
      }
    }
    const auto [width, height, depth] = shape.extent;
    dispatch_.regions.push_back(
        {std::uint64_t{width} * height * depth * format.bytes(), is_writable, shape, format});
    sources_.push_back({{},
                        view.image,
                        given.imageLayout,
                        {VK_IMAGE_ASPECT_COLOR_BIT, part.baseMipLevel, part.baseArrayLayer, 1}});
    return static_cast<std::uint32_t>(sources_.size() - 1);
  }

  // Shaders take addresses as integers too, so any eight bytes may be one. Nothing says how far
  // from it a shader goes, so it brings its whole buffer.
  void add_pointers() {
    std::string& bytes = dispatch_.push_constants;
    for (std::uint32_t place = 0; place + sizeof(VkDeviceAddress) <= bytes.size(); place += 4) {
      VkDeviceAddress address = 0;
      std::memcpy(&address, &bytes[place], sizeof address);
      const auto found = std::ranges::find_if(device_.buffers, [&](const auto& entry) {
        return entry.second.address != 0 && address - entry.second.address < entry.second.bytes;
      });
      if (found != device_.buffers.end()) {
        add_range({found->first, 0, VK_WHOLE_SIZE, true, {}, true, dispatch_.pointers.size()});
        dispatch_.pointers.push_back({place, 0, address - found->second.address});
        std::memset(&bytes[place], 0, sizeof address);
        place += 4;
      }
    }
    require(!dispatch_.pointers.empty(), "it takes device addresses from a buffer");
  }

  // Regions are numbered by their first use, so that the same dispatch on other memory is equal.
  void merge_ranges() {
    std::vector<const Range*> sorted;
    sorted.reserve(ranges_.size());
    for (const Range& range : ranges_) {
      sorted.push_back(&range);
    }
    std::ranges::stable_sort(sorted, {}, &Range::place);
    std::vector<std::vector<const Range*>> groups;
    std::pair<const void*, VkDeviceSize> end{};
    for (const Range* range : sorted) {
      if (range->place >= end) {
        groups.emplace_back();
      }
      groups.back().push_back(range);
      end = std::max(end, {range->place.first, range->place.second + range->bytes});
    }
    std::ranges::sort(groups, {}, [](const auto& group) { return std::ranges::min(group); });
    std::ranges::for_each(groups, [&](const auto& group) { add_region(group); });
  }

  void add_region(const std::vector<const Range*>& ranges) {
    const auto index = static_cast<std::uint32_t>(sources_.size());
    recording::Region& region = dispatch_.regions.emplace_back();
    Source& source = sources_.emplace_back();
    for (const Range* range : ranges) {
      const VkDeviceSize start = range->place.second - ranges.front()->place.second;
      if (const VkDeviceSize end = start + range->bytes; end > region.bytes) {
        source.pieces.push_back(
            {range->buffer,
             {range->offset + region.bytes - start, region.bytes, end - region.bytes}});
        region.bytes = end;
      }
      region.is_writable |= range->is_writable;
      if (range->format) {
        require(!region.format || region.format->component == range->format->component,
                "texel buffers of two types overlap");
        region.format = range->format;
      }
      if (range->is_pointer) {
        dispatch_.pointers[range->user].region = index;
        dispatch_.pointers[range->user].offset += start;
      } else {
        recording::Descriptor& descriptor = dispatch_.descriptors[range->user];
        descriptor.region = index;
        descriptor.offset = start;
        descriptor.bytes = range->bytes;
      }
    }
  }

  const Device& device_;
  const Bound& bound_;
  recording::Dispatch& dispatch_;
  std::vector<Source>& sources_;
  std::vector<Range> ranges_;
};

}  // namespace

Description describe(const Device& device, const Bound& bound, const Grid& grid) {
  Description description{{.device = device.identity,
                           .groups = grid.groups,
                           .is_indirect = grid.indirect != VK_NULL_HANDLE}};
  try {
    Describer(device, bound, description).run(grid);
  } catch (const Obstacle& obstacle) {
    description = {{.device = device.identity,
                    .kernel = description.dispatch.kernel,
                    .groups = grid.groups,
                    .obstacle = obstacle.reason}};
  }
  return description;
}

}  // namespace vkbench::layer
