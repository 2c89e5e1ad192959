#include "sim/run/sampling.h"

#include <fmt/format.h>

#include <random>

namespace vkbench::sim {
namespace {

using Clock = std::chrono::steady_clock;

// The first few workgroups run whatever the budget, but not past this: about a third of a second.
constexpr std::uint64_t kMostSampleWork = 1 << 30;

class Sampler {
 public:
  Sampler(Machine& machine, const Dispatch& dispatch, std::optional<std::uint64_t> budget,
          const Effort& effort, Outcome& outcome)
      : machine_(machine),
        dispatch_(dispatch),
        effort_(effort),
        outcome_(outcome),
        start_(machine.work()),
        budget_(budget) {}

  bool run(bool may_wait);

 private:
  // Whether it stored to a buffer.
  bool run_one(std::uint64_t index);
  bool try_one(std::uint64_t index) { return index < count_ && may_go_on() && run_one(index); }
  void run_sample();
  void find_last_busy();

  std::uint64_t spent() const { return machine_.work() - start_; }
  bool may_go_on() const {
    constexpr std::size_t kLeast = 3;
    return !stopped_ && (spent() < budget_ ||
                         (stores_.size() < kLeast && spent() + cost_ < kMostSampleWork / 2));
  }

  Machine& machine_;
  const Dispatch& dispatch_;
  const Effort& effort_;
  Outcome& outcome_;
  std::uint64_t start_;
  std::optional<std::uint64_t> budget_;
  std::uint64_t width_ = dispatch_.groups[0];
  std::uint64_t area_ = width_ * dispatch_.groups[1];
  std::uint64_t count_ = area_ * dispatch_.groups[2];
  std::uint64_t cost_ = 0;                // Of the first.
  std::map<std::uint64_t, bool> stores_;  // For each that a sample has run.
  bool stopped_ = false;
  Clock::time_point last_beat_ = Clock::now();
};

bool Sampler::run_one(std::uint64_t index) {
  if (const auto known = stores_.find(index); known != stores_.end()) {
    return known->second;
  }
  const auto seconds =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(effort_.seconds));
  const Clock::time_point now = Clock::now();
  if (now - last_beat_ > seconds / 8) {
    last_beat_ = now;
    effort_.heartbeat();
  }
  const auto along = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
  const Workgroup id{along(index % width_), along(index % area_ / width_), along(index / area_)};
  const std::uint64_t stores = machine_.buffer_stores();
  const Machine::Limits limits{budget_ ? start_ + *budget_ + kMostSampleWork : ~std::uint64_t{0},
                               now + seconds};
  if (const spirv::Instruction* loop = machine_.run(id, limits)) {
    const SourceLine line = line_of(*dispatch_.program, *loop);
    stopped_ = true;
    outcome_.timed_out = !budget_;
    outcome_.shortfall = fmt::format(
        "workgroup ({}, {}, {}) was still in the loop at {} when the simulator's {} ran out", id[0],
        id[1], id[2], line.number > 0 ? fmt::format("{}:{}", line.file, line.number) : line.text,
        budget_ ? "budget" : "time");
    return false;
  }
  ++outcome_.simulated;
  const bool has_stored = machine_.buffer_stores() > stores;
  if (budget_) {
    stores_[index] = has_stored;
  }
  return has_stored;
}

// A grid that is folded or rounded up ends in idle workgroups, and the ragged one is before those.
void Sampler::find_last_busy() {
  std::uint64_t idle = count_;
  std::uint64_t step = 1;
  for (; step < idle && may_go_on() && !try_one(idle - step); step *= 2) {
    idle -= step;
  }
  for (std::uint64_t busy = idle - std::min(step, idle); busy + 1 < idle && may_go_on();) {
    const std::uint64_t middle = (busy + idle) / 2;
    (try_one(middle) ? busy : idle) = middle;
  }
}

void Sampler::run_sample() {
  try_one(count_ - 1);
  try_one(1);
  try_one(width_);
  try_one(area_);
  find_last_busy();
  for (const std::uint64_t z : {count_ - area_, std::uint64_t{0}}) {
    for (const std::uint64_t y : {area_ - width_, std::uint64_t{0}}) {
      try_one(z + y + width_ - 1);
      try_one(z + y);
    }
  }
  // In pairs, since most races between workgroups are between neighbours.
  std::mt19937_64 random(count_);
  for (std::uint64_t tries = 0; tries < count_ && may_go_on(); ++tries) {
    const std::uint64_t index = random() % count_;
    try_one(index);
    try_one(index + 1);
  }
  for (std::uint64_t index = 0; index < count_ && may_go_on(); ++index) {
    run_one(index);
  }
}

bool Sampler::run(bool may_wait) {
  const std::uint64_t before = outcome_.simulated;
  if (count_ == 0) {
    return true;
  }
  run_one(0);
  cost_ = spent();
  outcome_.workgroup_cost += cost_;
  // One that waits for its predecessors needs them to have run.
  if (!budget_ || may_wait || cost_ <= *budget_ / count_) {
    for (std::uint64_t index = 1; index < count_ && (budget_ ? may_go_on() : !stopped_); ++index) {
      run_one(index);
    }
  } else {
    run_sample();
  }
  return outcome_.simulated - before == count_;
}

}  // namespace

bool run_workgroups(Machine& machine, const Dispatch& dispatch, bool may_wait,
                    std::optional<std::uint64_t> budget, const Effort& effort, Outcome& outcome) {
  return Sampler(machine, dispatch, budget, effort, outcome).run(may_wait);
}

}  // namespace vkbench::sim
