#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "cli/command_line.h"
#include "gpu/device.h"
#include "result/values.h"

namespace vkbench {

int devices_command(Words words) {
  if (!CommandLine("vkbench devices", "Lists the Vulkan devices.").parse(words)) {
    return kAllRight;
  }
  constexpr std::array kKinds{"discrete", "integrated", "other", "CPU"};
  const std::vector<DeviceInfo> devices = list_devices();
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const DeviceInfo& device = devices[index];
    const std::string details =
        !device.unusable_because.empty()
            ? "not usable: " + device.unusable_because
            : fmt::format(
                  "{}, Vulkan 1.{}, {} of memory\n   subgroups of {}, up to {} invocations, {} "
                  "shared, {} in a binding{}",
                  device.driver, device.vulkan_minor, format_bytes(device.memory_bytes),
                  device.subgroup_size, device.limits.invocations,
                  format_bytes(device.limits.shared_bytes),
                  format_bytes(device.limits.storage_bytes),
                  device.clock.valid_bits == 0 ? ", no timestamps" : "");
    print(printable(fmt::format("{}: {} ({})\n   {}\n", index, device.name,
                                kKinds.at(static_cast<std::size_t>(device.kind)), details)));
  }
  print(fmt::format("The default is {}.\n", choose_device(devices, "")));
  return kAllRight;
}

}  // namespace vkbench
