#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "expr/accumulator.h"
#include "expr/plan.h"
#include "expr/walk.h"
#include "numerics/random.h"

namespace vkbench::tiles {

// Runs a plan, a tile at a time. A step is computed when it is asked for, and kept until one of its
// axes moves: that hoists it out of loops, and skips a side of `select` that no lane takes.
class Machine {
 public:
  Machine(const Plan& plan, RandomKey key, double max_work);

  // Shares what `parent` has computed, so that one must stand still for as long as this one runs.
  explicit Machine(const Machine& parent);
  Machine& operator=(const Machine&) = delete;

  // Tiles are counted row-major over the box. Throws an ElementError at the first fault.
  void run_tile(std::int64_t tile, const Box& box, const Array& target);

 private:
  struct CachedWalk {
    std::vector<std::int64_t> counts;
    Walk walk;
  };

  const double* values(StepId id) {
    return values_[id] != nullptr ? values_[id] : values_[id] = compute_step(id);
  }
  const double* compute_step(StepId id);
  const double* select(const Step& step, double* out, std::size_t count);
  const double* reduce(StepId id, double* room);
  std::int64_t bound_of(const Step& reduction);
  void accumulate(const Step& reduction, std::int64_t begin, std::int64_t end, Accumulator& into);

  // In machine_access.cpp.
  const Walk& walk(StepId id);
  std::int64_t first_position(const Step& step) const;
  const double* load(StepId id, double* out);
  void positions(StepId id, double* out);
  void expand(StepId id, double* out);
  void store(const Array& target);

  // In machine_faults.cpp.
  bool has_fault(StepId id);
  void narrow_to_fault(StepId id, std::size_t axis);
  [[noreturn]] void report_fault();

  void move(std::size_t axis, Range range);
  std::size_t lanes(StepId id) const;

  const Plan& plan_;
  RandomKey key_;
  double max_work_;
  std::vector<Range> ranges_;
  std::vector<const double*> values_;  // Null until computed.
  std::vector<CachedWalk> walks_;      // The last is the target's.
  std::vector<std::int64_t> starts_;
  std::unique_ptr<double[]> storage_;
};

// Fills a box of the target, on all cores.
void run_tiles(const Plan& plan, const Box& box, const Array& target, RandomKey key,
               double max_work);

}  // namespace vkbench::tiles
