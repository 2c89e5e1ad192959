#include "numerics/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace vkbench {

void parallel_pieces(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t begin, std::size_t end)>& run) {
  if (count > grain) {
    // Isolated, so that while it waits this thread takes up none of its caller's other tasks.
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(std::size_t{0}, count, grain,
                        [&](std::size_t begin) { run(begin, std::min(begin + grain, count)); });
    });
  } else if (count > 0) {
    run(0, count);
  }
}

std::size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace vkbench
