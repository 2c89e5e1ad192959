#pragma once

#include <deque>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "sim/run/findings.h"
#include "sim/run/registers.h"

namespace vkbench::sim {

// Which accesses happen before which, in one dispatch. Workgroups run one after another and a clock
// ticks at each barrier, so an access's time tells its workgroup and the barriers since.
class Ordering {
 public:
  using Time = std::uint32_t;

  // The clock runs on over a launch's passes.
  Ordering(const Target& target, Time& clock, Allowance& allowance);

  Time now() const { return clock_; }
  void begin_workgroup(Workgroup id);
  const Workgroup& workgroup() const { return workgroups_.back().second; }
  const Workgroup& workgroup_at(Time time) const;
  bool in_this_workgroup(Stamp stamp) const { return stamp.time >= group_start_; }
  bool in_same_subgroup(std::uint32_t a, std::uint32_t b) const { return (a ^ b) < subgroup_size_; }

  void fence(const Lanes& lanes, Semantics semantics);
  void workgroup_barrier();
  void subgroup_barrier(const Lanes& lanes);
  // An atomic takes in what earlier ones at its place have released, and may release in its turn.
  void acquire(Location location, Lane lane);
  void release(Location location, Lane lane);

  // Whether program order or a barrier puts `earlier` before what `lane` does now. A plain write
  // must be made visible too, which takes a barrier for its kind of memory.
  bool precedes(Stamp earlier, Lane lane, bool in_buffer, bool is_write) const {
    if (earlier.time < group_start_) {
      return !in_buffer || earlier.time < dispatch_start_;
    }
    const Marks& theirs = marks_[earlier.invocation];
    const std::size_t kind = in_buffer ? 1 : 0;
    return earlier.invocation == lane ||
           earlier.time < (is_write ? theirs.published[kind] : barrier_) ||
           (in_same_subgroup(earlier.invocation, lane) &&
            earlier.time < marks_[lane].subgroup_barrier &&
            earlier.time < (is_write ? theirs.subgroup_published[kind] : theirs.subgroup_barrier));
  }
  // Whether a chain of releases and acquires does.
  bool was_acquired(Stamp earlier, Lane lane, bool in_buffer);

  std::uint64_t work() const { return work_; }

 private:
  using ByMemory = std::array<Time, 2>;  // Shared, then buffers.

  // Each is a time before which an invocation's accesses are ordered in some way.
  struct Marks {
    ByMemory fenced{};
    ByMemory published{};
    ByMemory subgroup_published{};
    Time subgroup_barrier = 0;
    Time device_fenced = 0;
    Time barrier_before_device_fence = 0;
  };

  // What one atomic released, and what came before it. One that only joins others releases nothing.
  struct Release {
    Time time = 0;
    std::array<const Release*, 2> earlier{};
    Time group_start = 0;
    Lane lane = 0;
    Marks own;
    Time of_workgroup = 0;
  };

  // The releases behind one, as far back as any question has needed.
  struct History {
    const Release* root = nullptr;
    std::priority_queue<std::pair<Time, const Release*>> unvisited;
    std::unordered_set<const Release*> seen;
    std::unordered_multimap<Time, const Release*> by_workgroup;
  };

  Time tick();
  const Release* add(const Release& release);
  const Release* join(const Release* a, const Release* b);
  bool covers(const Release& release, Stamp earlier, bool in_buffer) const;
  std::vector<std::pair<Time, Workgroup>>::const_iterator entry_at(Time time) const;

  std::uint32_t subgroup_size_;
  Time& clock_;
  Allowance& allowance_;
  Time dispatch_start_;
  Time group_start_ = 0;
  Time barrier_ = 0;
  Time device_fenced_ = 0;          // By any invocation,
  Time device_fenced_for_all_ = 0;  // and before a barrier.
  std::vector<Marks> marks_;
  std::vector<std::pair<Time, Workgroup>> workgroups_;

  std::deque<Release> releases_;
  std::array<std::map<std::pair<const Memory*, std::int64_t>, const Release*>, 2> released_at_;
  // For each subgroup, since lanes pass on what they learn by shuffles as well as by barriers.
  std::vector<const Release*> acquired_;
  History history_;
  std::uint64_t work_ = 0;
};

}  // namespace vkbench::sim
