#include "run/worker/pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace vkbench {
namespace {

using Indices = std::vector<std::size_t>;

// The indices along one axis at which anything failed.
Indices failing_along(std::span<const std::uint8_t> failed, std::size_t length, std::size_t inner) {
  std::vector<std::uint8_t> any(length);
  for (std::size_t start = 0; start < failed.size(); start += length * inner) {
    for (std::size_t index = 0; index < length; ++index) {
      const auto run = failed.subspan(start + index * inner, inner);
      if (any[index] == 0 && std::ranges::find(run, 1) != run.end()) {
        any[index] = 1;
      }
    }
  }
  Indices indices;
  for (std::size_t index = 0; index < length; ++index) {
    if (any[index] != 0) {
      indices.push_back(index);
    }
  }
  return indices;
}

std::string ordinal(std::size_t number) {
  const std::size_t digit = number % 100 / 10 == 1 ? 0 : number % 10;
  return fmt::format("{}{}", number,
                     digit == 1   ? "st"
                     : digit == 2 ? "nd"
                     : digit == 3 ? "rd"
                                  : "th");
}

std::string describe_axis(const Indices& indices, std::size_t length, const std::string& noun) {
  const std::size_t first = indices.front();
  const std::size_t last = indices.back();
  const std::size_t count = indices.size();
  if (count == length) {
    return {};
  }
  if (count == 1) {
    return last == length - 1 ? "the last " + noun
           : first == 0       ? "the first " + noun
                              : fmt::format("{} {}", noun, first);
  }
  if (last - first + 1 == count) {
    return last == length - 1 ? fmt::format("the last {} {}s (from {})", count, noun, first)
                              : fmt::format("{}s {} to {}", noun, first, last);
  }
  std::size_t step = 0;
  for (const std::size_t index : indices) {
    step = std::gcd(step, index - first);
  }
  // Any two indices are some step apart, so it must hold over most of the axis.
  if (step > 1 && count * step * 4 >= length * 3 && (count > 2 || length == 2 * step)) {
    return fmt::format("every {} {}, from {}", ordinal(step), noun, first % step);
  }
  return {};
}

}  // namespace

std::string describe_pattern(std::span<const std::uint8_t> failed, const Shape& shape) {
  const auto count = static_cast<std::size_t>(std::ranges::count(failed, 1));
  if (count == 0 || count == failed.size()) {
    return {};
  }
  std::vector<std::string> parts;
  std::size_t inner = failed.size();
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto length = static_cast<std::size_t>(shape[axis]);
    inner /= length;
    const std::size_t from_end = shape.size() - axis;
    const std::string noun = shape.size() == 1 ? "element"
                             : from_end == 1   ? "column"
                             : from_end == 2   ? "row"
                                               : fmt::format("axis-{} slice", axis);
    const Indices indices = failing_along(failed, length, inner);
    // A lone failure is already named by its index, and a few fit some pattern by chance.
    if (count > 3 || (indices.size() == 1 && (count > 1 || indices.back() == length - 1))) {
      parts.push_back(describe_axis(indices, length, noun));
    }
  }
  std::erase(parts, "");
  return parts.empty() ? "" : fmt::format("only {}", fmt::join(parts, " and "));
}

}  // namespace vkbench
