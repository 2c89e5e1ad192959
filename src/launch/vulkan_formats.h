#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <optional>

#include "launch/image.h"

namespace vkbench {

struct NamedFormat {
  VkFormat name;
  TexelFormat format;
};

#define FORMATS(kind, bits, suffix, is_normalized)                           \
  NamedFormat{VK_FORMAT_R##bits##_##suffix,                                  \
              {{ScalarType::Kind::kind, (bits) / 8}, 1, is_normalized}},     \
      NamedFormat{VK_FORMAT_R##bits##G##bits##_##suffix,                     \
                  {{ScalarType::Kind::kind, (bits) / 8}, 2, is_normalized}}, \
      NamedFormat {                                                          \
    VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##suffix, {               \
      {ScalarType::Kind::kind, (bits) / 8}, 4, is_normalized                 \
    }                                                                        \
  }
inline constexpr std::array kVulkanFormats{
    FORMATS(real, 32, SFLOAT, false),         FORMATS(real, 16, SFLOAT, false),
    FORMATS(signed_integer, 32, SINT, false), FORMATS(unsigned_integer, 32, UINT, false),
    FORMATS(signed_integer, 16, SINT, false), FORMATS(unsigned_integer, 16, UINT, false),
    FORMATS(signed_integer, 8, SINT, false),  FORMATS(unsigned_integer, 8, UINT, false),
    FORMATS(signed_integer, 16, SNORM, true), FORMATS(unsigned_integer, 16, UNORM, true),
    FORMATS(signed_integer, 8, SNORM, true),  FORMATS(unsigned_integer, 8, UNORM, true)};
#undef FORMATS

inline VkFormat vulkan_format(const TexelFormat& format) {
  const auto* found = std::ranges::find(kVulkanFormats, format, &NamedFormat::format);
  return found != kVulkanFormats.end() ? found->name : VK_FORMAT_UNDEFINED;
}

inline std::optional<TexelFormat> texel_format(VkFormat name) {
  const auto* found = std::ranges::find(kVulkanFormats, name, &NamedFormat::name);
  return found != kVulkanFormats.end() ? std::optional(found->format) : std::nullopt;
}

}  // namespace vkbench
