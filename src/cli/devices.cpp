#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "cli/command_line.h"
#include "result/values.h"
#include "sweep/worker_process.h"

namespace vkbench {

namespace {

std::string describe_features(const DeviceFeatures& features) {
  std::string text;
  for (const auto& [name, has] : features.named) {
    text += fmt::format("   {:<3} {}\n", has ? "yes" : "no", name);
  }
  for (const MatrixShape& shape : features.matrices) {
    text += fmt::format("   matrix {}\n", describe(shape));
  }
  return text;
}

}  // namespace

int devices_command(Words words) {
  CommandLine line("vkbench devices", "Lists the Vulkan devices.");
  bool features = false;
  line.flag("--features", features, "Also what `device.has` and `device.has_matrix` can ask about");
  if (!line.parse(words)) {
    return kAllRight;
  }
  const std::vector<DeviceInfo> devices = ask_worker(ListDevices{});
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
                                device.is_cpu() ? "CPU" : name_of(device.kind), details)));
    print(features ? describe_features(device.features) : "");
  }
  print(fmt::format(
      "The default is {}. There are also simulators, sim4 to sim128, which check but don't time.\n",
      choose_device(devices, "")));
  return kAllRight;
}

}  // namespace vkbench
