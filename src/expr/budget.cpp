#include "expr/budget.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/platform.h"
#include "base/text.h"

namespace vkbench::tiles {

std::size_t Budget::spend_memory(const Statement& statement, const Shape& shape, DType type) {
  constexpr double kNeverChecked = 1 << 24;
  auto bytes = static_cast<double>(size_of(type));
  for (const std::int64_t extent : shape) {
    bytes *= static_cast<double>(std::max<std::int64_t>(extent, 1));
  }
  bytes_ += bytes;
  if (bytes_ > kNeverChecked && bytes_ > static_cast<double>(available_memory())) {
    throw UserError(
        statement.where,
        fmt::format(
            "with '{}' of [{}] the temporaries need {} of memory, but {} is available",
            statement.target, fmt::join(shape, ", "),
            bytes_ < 0x1p63 ? format_bytes(static_cast<std::uint64_t>(bytes_)) : "more than 8 EiB",
            format_bytes(available_memory())));
  }
  return element_count(shape) * size_of(type);
}

void Budget::spend_work(const Statement& statement, double work) {
  work_ += work;
  if (work_ > max_work_) {
    throw UserError(
        statement.where,
        fmt::format(
            "this needs about {:.1e} operations, past the limit of {:.0e}; use a smaller problem",
            work_, max_work_));
  }
}

}  // namespace vkbench::tiles
