#pragma once

#include <span>
#include <vector>

#include "expr/job.h"

namespace vkbench::tiles {

// Jobs that run together, a slab at a time, so that a large temporary among them is never whole in
// memory. A slab has one index along each of the cut axes but the last, and `step` along that.
struct Stage {
  struct Member {
    const Job* job = nullptr;
    std::vector<std::size_t> axes;  // Of its target, for each of the cut axes.
    bool is_sliced = false;         // Its target has memory for one slab only.
  };

  std::vector<Member> members;
  Shape extents;  // Of the cut axes. With none, the stage is one job, run whole.
  std::int64_t step = 1;

  // What a member's target takes in memory.
  double bytes_of(const Member& member) const;
};

// In an order that gives the results of the jobs' own. A temporary of over twice `slab_bytes` is
// sliced where all its readers take its leading axes as they are.
std::vector<Stage> schedule(std::span<const Job> jobs, double slab_bytes);

// Gives each temporary memory from its stage to its last reader's. Refuses to start if that is more
// than there is.
void run_stages(std::span<const Stage> stages);

}  // namespace vkbench::tiles
