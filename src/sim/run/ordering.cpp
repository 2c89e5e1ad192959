#include "sim/run/ordering.h"

#include <limits>
#include <numeric>

namespace vkbench::sim {

Ordering::Ordering(const Target& target, Time& clock, Allowance& allowance)
    : subgroup_size_(target.subgroup_size),
      clock_(clock),
      allowance_(allowance),
      dispatch_start_(tick()),
      marks_(target.invocations()),
      acquired_((marks_.size() - 1) / subgroup_size_ + 1) {}

Ordering::Time Ordering::tick() {
  if (clock_ == std::numeric_limits<Time>::max()) {
    throw CannotSimulate("the launch has too many barriers to simulate");
  }
  return ++clock_;
}

// The marks of earlier workgroups are older than any access of this one, so they can stay.
void Ordering::begin_workgroup(Workgroup id) {
  allowance_.take(2 * sizeof(workgroups_[0]));
  workgroups_.emplace_back(group_start_ = barrier_ = tick(), id);
  std::ranges::fill(acquired_, nullptr);
  released_at_[0].clear();
}

std::vector<std::pair<Ordering::Time, Workgroup>>::const_iterator Ordering::entry_at(
    Time time) const {
  return std::prev(
      std::ranges::upper_bound(workgroups_, time, {}, &std::pair<Time, Workgroup>::first));
}

const Workgroup& Ordering::workgroup_at(Time time) const { return entry_at(time)->second; }

void Ordering::fence(const Lanes& lanes, Semantics semantics) {
  if (!semantics.shared && !semantics.buffers) {
    return;
  }
  const Time time = tick();
  const bool to_device = semantics.buffers && semantics.spans_device;
  for (const Lane lane : lanes) {
    Marks& marks = marks_[lane];
    marks.fenced = {semantics.shared ? time : marks.fenced[0],
                    semantics.buffers ? time : marks.fenced[1]};
    if (to_device) {
      marks.device_fenced = device_fenced_ = time;
      marks.barrier_before_device_fence = barrier_;
    }
  }
}

void Ordering::workgroup_barrier() {
  barrier_ = tick();
  device_fenced_for_all_ = device_fenced_;
  for (Marks& marks : marks_) {
    marks.published = marks.fenced;
  }
  std::ranges::fill(
      acquired_, std::accumulate(acquired_.begin() + 1, acquired_.end(), acquired_[0],
                                 [&](const Release* a, const Release* b) { return join(a, b); }));
}

void Ordering::subgroup_barrier(const Lanes& lanes) {
  const Time time = tick();
  for (const Lane lane : lanes) {
    marks_[lane].subgroup_barrier = time;
    marks_[lane].subgroup_published = marks_[lane].fenced;
  }
}

const Ordering::Release* Ordering::add(const Release& release) {
  allowance_.take(2 * sizeof release);
  return &releases_.emplace_back(release);
}

const Ordering::Release* Ordering::join(const Release* a, const Release* b) {
  const auto includes = [](const Release* one, const Release* other) {
    return other == nullptr || one == other ||
           (one != nullptr && std::ranges::count(one->earlier, other) > 0);
  };
  return includes(a, b) ? a : includes(b, a) ? b : add({std::max(a->time, b->time), {a, b}});
}

// GLSL has no acquire of its own, and its users put the barrier on the writer's side alone. So an
// atomic acquires with or without one.
void Ordering::acquire(Location location, Lane lane) {
  const auto& places = released_at_.at(location.memory->space == MemorySpace::buffer ? 1 : 0);
  if (const auto found = places.find({location.memory, location.offset}); found != places.end()) {
    const Release*& known = acquired_[lane / subgroup_size_];
    known = join(known, found->second);
  }
}

void Ordering::release(Location location, Lane lane) {
  const Marks& own = marks_[lane];
  const bool in_buffer = location.memory->space == MemorySpace::buffer;
  const bool to_others =
      in_buffer && std::max(own.device_fenced, device_fenced_for_all_) > group_start_;
  if (to_others || std::ranges::max(own.fenced) > barrier_) {
    const Release*& last = released_at_.at(in_buffer ? 1 : 0)[{location.memory, location.offset}];
    last = add({clock_,
                {last, acquired_[lane / subgroup_size_]},
                group_start_,
                lane,
                own,
                std::max(own.barrier_before_device_fence, device_fenced_for_all_)});
  }
}

bool Ordering::covers(const Release& release, Stamp earlier, bool in_buffer) const {
  const bool is_ours = in_this_workgroup(earlier);
  const Time fenced =
      is_ours ? release.own.fenced.at(in_buffer ? 1 : 0) : release.own.device_fenced;
  const bool is_known_to_releaser =
      earlier.invocation == release.lane || (in_same_subgroup(earlier.invocation, release.lane) &&
                                             earlier.time < release.own.subgroup_barrier);
  return (is_known_to_releaser && earlier.time < fenced) || earlier.time < release.of_workgroup;
}

bool Ordering::was_acquired(Stamp earlier, Lane lane, bool in_buffer) {
  const Release* root = acquired_[lane / subgroup_size_];
  if (root == nullptr) {
    return false;
  }
  if (root != history_.root) {
    history_ = {root};
    history_.unvisited.emplace(root->time, root);
  }
  const Time group = entry_at(earlier.time)->first;
  for (auto [at, end] = history_.by_workgroup.equal_range(group); at != end; ++at, ++work_) {
    if (covers(*at->second, earlier, in_buffer)) {
      return true;
    }
  }
  // No release covers what came after it, so the search stops at the access's time.
  while (!history_.unvisited.empty() && history_.unvisited.top().first > earlier.time) {
    constexpr std::uint64_t kVisitCost = 256;
    const Release* release = history_.unvisited.top().second;
    history_.unvisited.pop();
    history_.by_workgroup.emplace(release->group_start, release);
    work_ += kVisitCost;
    for (const Release* next : release->earlier) {
      if (next != nullptr && history_.seen.insert(next).second) {
        history_.unvisited.emplace(next->time, next);
      }
    }
    if (release->group_start == group && covers(*release, earlier, in_buffer)) {
      return true;
    }
  }
  return false;
}

}  // namespace vkbench::sim
