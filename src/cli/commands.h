#pragma once

#include <span>
#include <string>

// Each command takes the words after its name and gives the exit code. A UserError that it throws
// becomes kBadUsage, and a DeviceError kNothingRan.
namespace vkbench {

using Words = std::span<const std::string>;

inline constexpr int kAllRight = 0;
inline constexpr int kFailed = 1;
inline constexpr int kBadUsage = 2;
inline constexpr int kNothingRan = 3;

int run_command(Words words);
int check_command(Words words);
int accuracy_command(Words words);
int tune_command(Words words);
int compare_command(Words words);
int report_command(Words words);
int capture_command(Words words);
int init_command(Words words);
int list_command(Words words);
int devices_command(Words words);

}  // namespace vkbench
