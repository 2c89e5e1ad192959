#include <algorithm>
#include <vector>

#include "numerics/compare.h"
#include "numerics/formats.h"
#include "numerics/parallel.h"
#include "numerics/vectorised.h"

namespace vkbench {

std::optional<std::size_t> first_unusable_tolerance(std::span<const double> reference,
                                                    std::span<const double> allowed) {
  constexpr std::size_t kPerTask = 1 << 16;
  const std::size_t none = allowed.size();
  std::vector<std::size_t> firsts(none / kPerTask + 1, none);
  parallel_pieces(allowed.size(), kPerTask, [&](std::size_t begin, std::size_t end) {
    const auto unusable = [=](std::size_t i) {
      const double judged = std::abs(reference[i]) < kInfinity ? 1 : 0;
      const double finite = allowed[i] < kInfinity ? 0 : judged;
      return std::bit_cast<std::uint64_t>(allowed[i] < 0 ? judged : finite);
    };
    const std::uint64_t any = vectorised([=] {
      std::uint64_t found = 0;
      for (std::size_t i = begin; i < end; ++i) {
        found |= unusable(i);
      }
      return found;
    });
    for (std::size_t i = end; any != 0 && i-- > begin;) {
      firsts[begin / kPerTask] = unusable(i) != 0 ? i : firsts[begin / kPerTask];
    }
  });
  const std::size_t first = std::ranges::min(firsts);
  return first == none ? std::nullopt : std::optional(first);
}

}  // namespace vkbench
