#include "worker/pattern.h"

#include <algorithm>
#include <numeric>
#include <optional>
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

std::optional<AxisPattern> pattern_along(std::size_t axis, const Indices& indices,
                                         std::size_t length) {
  const std::size_t count = indices.size();
  std::size_t step = count == 1 ? 1 : 0;
  for (const std::size_t index : indices) {
    step = std::gcd(step, index - indices.front());
  }
  const bool is_range = indices.back() - indices.front() + 1 == count;
  // Any two indices are some step apart, so it must hold over most of the axis.
  const bool is_regular =
      step > 1 && count * step * 4 >= length * 3 && (count > 2 || length == 2 * step);
  if (count == length || !(is_range || is_regular)) {
    return std::nullopt;
  }
  return AxisPattern{axis, indices.front(), indices.back(), step};
}

}  // namespace

std::vector<AxisPattern> find_pattern(std::span<const std::uint8_t> failed, const Shape& shape) {
  const auto count = static_cast<std::size_t>(std::ranges::count(failed, 1));
  if (count == 0 || count == failed.size()) {
    return {};
  }
  std::vector<AxisPattern> pattern;
  std::size_t inner = failed.size();
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto length = static_cast<std::size_t>(shape[axis]);
    inner /= length;
    const Indices indices = failing_along(failed, length, inner);
    // A lone failure is already named by its index, and a few fit some pattern by chance.
    const bool is_telling =
        count > 3 || (indices.size() == 1 && (count > 1 || indices.back() == length - 1));
    if (const auto along = is_telling ? pattern_along(axis, indices, length) : std::nullopt) {
      pattern.push_back(*along);
    }
  }
  return pattern;
}

}  // namespace vkbench
