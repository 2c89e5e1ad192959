#include "expr/schedule.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace vkbench::tiles {
namespace {

using Axes = std::vector<std::size_t>;
using Jobs = std::vector<const Job*>;

// In a double, which no shape overflows.
double whole_bytes(const Array& array) {
  return std::accumulate(array.shape.begin(), array.shape.end(),
                         static_cast<double>(size_of(array.type)), std::multiplies<double>());
}

// The first `count` axes of more than one element, or as many as there are.
Axes leading_axes(const Shape& shape, std::size_t count) {
  Axes axes;
  for (std::size_t axis = 0; axis < shape.size() && axes.size() < count; ++axis) {
    if (shape[axis] > 1) {
      axes.push_back(axis);
    }
  }
  return axes;
}

Shape extents_along(const Axes& axes, const Shape& shape) {
  Shape extents(axes.size());
  std::ranges::transform(axes, extents.begin(), [&](std::size_t axis) { return shape[axis]; });
  return extents;
}

bool can_cut(const Job& job, Axes axes) {
  std::ranges::sort(axes);
  return !job.overwrites && std::ranges::adjacent_find(axes) == axes.end() &&
         !(job.needs_whole_rows && axes.back() + 1 == job.target->shape.size());
}

class Scheduler {
 public:
  Scheduler(std::span<const Job> jobs, double slab_bytes) : slab_bytes_(slab_bytes) {
    for (const Job& job : jobs) {
      for (const Job::Read& read : job.reads) {
        ++reads_[read.array];
      }
    }
  }

  void add(const Jobs& jobs, std::vector<Stage>& stages) const {
    for (std::span rest(jobs); !rest.empty();) {
      Attempt best = best_cut(rest);
      // A job that allows only thick slabs may do better whole, ahead of a later one's thin slabs.
      constexpr std::size_t kLookAhead = 8;
      for (std::size_t later = 1; later < std::min(best.taken, kLookAhead); ++later) {
        if (best_cut(rest.subspan(later)).saved > best.saved) {
          best = whole(rest);
        }
      }
      add(best.earlier, stages);
      stages.push_back(std::move(best.stage));
      rest = rest.subspan(best.taken);
    }
  }

 private:
  struct Attempt {
    Stage stage;
    Jobs earlier;           // Those among its members that need none of them, and so go first.
    std::size_t taken = 0;  // Members and earlier ones.
    double saved = 0;       // In bytes.
  };

  static Attempt whole(std::span<const Job* const> jobs) {
    return {.stage = {{{jobs.front()}}}, .taken = 1};
  }

  Attempt best_cut(std::span<const Job* const> jobs) const {
    Attempt best = whole(jobs);
    const Array& first = *jobs.front()->target;
    const std::size_t deepest =
        is_large(first) ? leading_axes(first.shape, first.shape.size()).size() : 0;
    for (std::size_t depth = 1; depth <= deepest; ++depth) {
      for (const bool adopts : {true, false}) {
        // A deeper cut must gain more than a few slabs, since its boxes may be tiny.
        const double margin = best.saved > 0 ? 2 * slab_bytes_ : 0;
        if (Attempt attempt = cut(jobs, depth, adopts); attempt.saved > best.saved + margin) {
          best = std::move(attempt);
        }
      }
    }
    return best;
  }

  bool is_large(const Array& array) const {
    return array.is_temporary && whole_bytes(array) > 2 * slab_bytes_;
  }

  // The axes along which a job reads the slabs of the members: none if it reads no member, and
  // nothing if it reads one in any other way.
  static std::optional<Axes> axes_in(const Stage& stage, const Job& job) {
    Axes found;
    for (const Job::Read& read : job.reads) {
      const auto member = std::ranges::find(
          stage.members, read.array,
          [](const Stage::Member& each) -> const Array* { return each.job->target; });
      if (member == stage.members.end()) {
        continue;
      }
      Axes axes;
      for (const std::size_t axis : member->axes) {
        if (!read.axes[axis]) {
          return std::nullopt;
        }
        axes.push_back(read.axes[axis].value());
      }
      if (!found.empty() && found != axes) {
        return std::nullopt;
      }
      found = axes;
    }
    return found;
  }

  // Cuts the first job along its leading axes, and takes in later ones while a large temporary has
  // readers to come. With `adopts`, one that needs no member joins too if it has the same extents.
  Attempt cut(std::span<const Job* const> jobs, std::size_t depth, bool adopts) const {
    Attempt attempt;
    Stage& stage = attempt.stage;
    const Shape& shape = jobs.front()->target->shape;
    stage.extents = extents_along(leading_axes(shape, depth), shape);
    std::map<const Array*, int> unread;  // Of those that can be sliced.
    const auto is_awaited = [](const auto& entry) { return entry.second > 0; };
    for (const Job* job : jobs) {
      std::optional<Axes> axes = axes_in(stage, *job);
      const Array& target = *job->target;
      const Axes leading = leading_axes(target.shape, depth);
      if (axes && axes->empty() && (adopts || stage.members.empty()) && is_large(target) &&
          extents_along(leading, target.shape) == stage.extents) {
        axes = leading;
      }
      if (!axes || job->overwrites || (!axes->empty() && !can_cut(*job, *axes))) {
        break;
      }
      ++attempt.taken;
      if (axes->empty()) {
        attempt.earlier.push_back(job);
        continue;
      }
      stage.members.push_back({job, *axes});
      for (const Job::Read& read : job->reads) {
        if (unread.contains(read.array)) {
          --unread[read.array];
        }
      }
      if (is_large(target) && *axes == leading) {
        unread[&target] = reads_.contains(&target) ? reads_.at(&target) : 0;
      }
      if (std::ranges::none_of(unread, is_awaited)) {
        break;
      }
    }
    double widest = 1;  // For one index along the last cut axis.
    for (Stage::Member& member : stage.members) {
      const auto left = unread.find(member.job->target);
      member.is_sliced = left != unread.end() && !is_awaited(*left);
      widest = std::max(widest, member.is_sliced ? stage.bytes_of(member) : 0);
    }
    stage.step = static_cast<std::int64_t>(
        std::clamp(slab_bytes_ / widest, 1.0, static_cast<double>(stage.extents.back())));
    for (const Stage::Member& member : stage.members) {
      attempt.saved += whole_bytes(*member.job->target) - stage.bytes_of(member);
    }
    return attempt;
  }

  double slab_bytes_;
  std::map<const Array*, int> reads_;
};

}  // namespace

double Stage::bytes_of(const Member& member) const {
  const double whole = whole_bytes(*member.job->target);
  return member.is_sliced ? std::ceil(whole / std::accumulate(extents.begin(), extents.end(), 1.0,
                                                              std::multiplies<double>())) *
                                static_cast<double>(step)
                          : whole;
}

std::vector<Stage> schedule(std::span<const Job> jobs, double slab_bytes) {
  Jobs all(jobs.size());
  std::ranges::transform(jobs, all.begin(), [](const Job& job) { return &job; });
  std::vector<Stage> stages;
  Scheduler(jobs, slab_bytes).add(all, stages);
  return stages;
}

}  // namespace vkbench::tiles
