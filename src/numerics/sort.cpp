#include "numerics/sort.h"

#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include "numerics/formats.h"

namespace vkbench {
namespace {

// An unsigned integer that orders as the element does.
std::uint64_t key_of(DType type, std::uint64_t bits) {
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  if (type != DType::f64) {
    return type == DType::i64 ? bits ^ kSign : bits;
  }
  const double value = F64::decode(bits);
  return std::isnan(value) ? ~std::uint64_t{0} : value < 0 ? ~bits : bits | kSign;
}

}  // namespace

std::vector<Ranked> sorted_places(DType type, std::span<const std::byte> elements) {
  std::vector<Ranked> ranked(elements.size() / sizeof(std::uint64_t));
  for (std::int64_t at = 0; at < std::ssize(ranked); ++at) {
    ranked[at] = {key_of(type, load_bits<std::uint64_t>(elements.data(), at)), at};
  }
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_sort(ranked, [](const Ranked& a, const Ranked& b) {
      return a.key < b.key || (a.key == b.key && a.place < b.place);
    });
  });
  return ranked;
}

}  // namespace vkbench
