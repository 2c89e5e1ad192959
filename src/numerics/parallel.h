#pragma once

#include <cstddef>
#include <functional>

namespace vkbench {

// Cuts [0, count) at the multiples of `grain` and runs the pieces on all cores.
void parallel_pieces(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t begin, std::size_t end)>& run);

std::size_t thread_count();

}  // namespace vkbench
