#include "numerics/random.h"

#include <Random123/threefry.h>

#include <bit>

#include "numerics/vectorised.h"

namespace vkbench {

// Threefry-2x64 passes BigCrush with 13 rounds: Salmon et al., "Parallel random numbers: as easy as
// 1, 2, 3" (2011). It has only additions, rotations and exclusive ors, so it vectorises.
void random_fractions(RandomKey key, std::uint64_t call, const double* positions, double* out,
                      std::size_t count) {
  for_lanes(count, [=](std::size_t i) {
    const std::uint64_t bits =
        threefry2x64_R(13, {{std::bit_cast<std::uint64_t>(positions[i]), call}},
                       {{key.seed, key.stream}})
            .v[0];
    out[i] = std::bit_cast<double>(bits >> 12 | std::bit_cast<std::uint64_t>(1.0)) - 1;
  });
}

}  // namespace vkbench
