#include "gpu/features.h"

#include <fmt/format.h>

#include <sstream>

#include "gpu/registry.h"

namespace vkbench {
namespace {

[[noreturn]] void lacks(std::string_view what) {
  throw Unsupported(fmt::format("the device lacks {}", what));
}

// Takes the rows of the registry for one capability or extension. False if there is none.
template <class Matches>
bool require(const DeviceFeatures& device, const Matches& matches) {
  const registry::Enable* first = nullptr;
  for (const registry::Enable& way : registry::kEnables) {
    if (matches(way) && device.has(way.name)) {
      return true;
    }
    first = first == nullptr && matches(way) ? &way : first;
  }
  if (first == nullptr) {
    return false;
  }
  if (first->feature.empty() || first->provider.starts_with("VK_VERSION")) {
    lacks(first->feature.empty() ? first->provider : first->feature);
  }
  lacks(fmt::format("{} ({})", first->feature, first->provider));
}

}  // namespace

DeviceFeatures features_with(std::span<const std::string> names) {
  DeviceFeatures features;
  std::string all(registry::kCoreFeatures);
  for (const registry::FeatureStruct& known : registry::kFeatureStructs) {
    all.append(" ").append(known.members);
  }
  std::istringstream list(all);
  for (std::string name; list >> name;) {
    features.named[name];
  }
  for (const registry::Extension& extension : registry::kExtensions) {
    features.named[extension.name];
  }
  for (const registry::Property& property : registry::kProperties) {
    features.named[std::string(property.name)];
  }
  for (std::uint32_t minor = 0; minor <= VK_API_VERSION_MINOR(VK_HEADER_VERSION_COMPLETE);
       ++minor) {
    features.named["VK_VERSION_1_" + std::to_string(minor)];
  }
  for (const std::string& name : names) {
    features.named[name] = true;
  }
  add_capabilities(features);
  return features;
}

void add_capabilities(DeviceFeatures& features) {
  for (const registry::Enable& way : registry::kEnables) {
    features.named[std::string(way.name)] |=
        features.has(way.provider) && (way.feature.empty() || features.has(way.feature));
  }
}

void check_features(const DeviceFeatures& device, const Interface& interface) {
  if (interface.spirv_version >= kSpirv16 && !device.has("VK_VERSION_1_3")) {
    lacks("Vulkan 1.3, which SPIR-V 1.6 needs");
  }
  // The most exact names come first, and an extension's name says more than a number.
  for (const std::string& feature : interface.features) {
    if (!device.has(feature)) {
      lacks(feature);
    }
  }
  std::string unknown;
  for (const std::uint32_t capability : interface.capabilities) {
    if (!require(device, [&](const auto& way) { return way.capability == capability; })) {
      unknown = fmt::format("SPIR-V capability {}", capability);
    }
  }
  for (const std::string& extension : interface.extensions) {
    if (!require(device, [&](const auto& way) { return way.name == extension; })) {
      unknown = extension;
    }
  }
  if (!unknown.empty()) {
    throw Unsupported(fmt::format(
        "needs {}, which this build of vkbench (Vulkan headers 1.{}.{}) can't ask a device for",
        unknown, VK_API_VERSION_MINOR(VK_HEADER_VERSION_COMPLETE), VK_HEADER_VERSION));
  }
}

}  // namespace vkbench
