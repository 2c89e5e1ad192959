#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "result/row.h"

// Figures as people read them. What is missing gives the empty text.
namespace vkbench {

// To that many significant digits, with no exponent unless it is huge or tiny: "0.500", "2871".
std::string figure(std::optional<double> value, int digits = 3);
std::string percent(std::optional<double> value);
std::string time_figure(const Row& row);
// The wider side of the time's interval: "±0.3%".
std::string interval_figure(const Row& row);
std::string ulp_figure(const Row& row);

// "4,294,967,296".
std::string grouped_digits(std::uint64_t count);
// "1 variant", "1,200 variants".
std::string counted(std::uint64_t count, std::string_view noun);

// "NVIDIA H100, driver 580.65, cold cache".
std::string describe_device(const Row& row, bool with_cache);

}  // namespace vkbench
