#include "expr/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <exception>

#include "expr/lanes.h"
#include "numerics/parallel.h"

namespace vkbench::tiles {
namespace {

constexpr std::size_t kLineLanes = 8;

}  // namespace

Machine::Machine(const Plan& plan, RandomKey key, double max_work)
    : plan_(plan),
      key_(key),
      max_work_(max_work),
      ranges_(plan.tile.size()),
      values_(plan.graph.steps.size()),
      walks_(values_.size() + 1),
      storage_(new double[plan.storage_size + kLineLanes]) {}

Machine::Machine(const Machine& parent) : Machine(parent.plan_, parent.key_, parent.max_work_) {
  ranges_ = parent.ranges_;
  values_ = parent.values_;
}

void Machine::run_tile(std::int64_t tile, const Box& box, const Array& target) {
  for (std::size_t axis = target.shape.size(); axis-- > 0;) {
    const std::int64_t tiles = plan_.tiles_along(axis, box[axis].count);
    const std::int64_t start = tile % tiles * plan_.tile[axis];
    move(axis, {box[axis].start + start, std::min(plan_.tile[axis], box[axis].count - start)});
    tile /= tiles;
  }
  if (plan_.graph.fault != kNoStep && has_fault(plan_.graph.fault)) {
    report_fault();
  }
  store(target);
}

const double* Machine::compute_step(StepId id) {
  const Step& step = plan_.graph.steps[id];
  // Tiles start on cache lines.
  const std::size_t skew =
      -reinterpret_cast<std::uintptr_t>(storage_.get()) / sizeof(double) % kLineLanes;
  double* const out = &storage_[skew + plan_.placements[id].offset];
  const auto operand = [&](StepId of) {
    return of == kNoStep ? Operand{} : Operand{values(of), plan_.placements[of].axes.empty()};
  };
  switch (step.kind) {
    case Kind::constant:
      *out = std::bit_cast<double>(step.bits);
      break;
    case Kind::position:
      positions(id, out);
      break;
    case Kind::load:
      return load(id, out);
    case Kind::random:
      random_fractions(key_, step.bits, values(step.operands[0]), out, lanes(id));
      break;
    case Kind::select:
      return select(step, out, lanes(id));
    case Kind::reduce:
      return reduce(id, out);
    case Kind::check:
      return values(step.operands[0]);
    case Kind::expand:
      expand(id, out);
      break;
    default:
      compute(step, operand(step.operands[0]), operand(step.operands[1]), out, lanes(id));
  }
  return out;
}

const double* Machine::select(const Step& step, double* out, std::size_t count) {
  const double* const condition = values(step.operands[0]);
  const std::size_t tested = lanes(step.operands[0]);
  const std::size_t taken = count_nonzero(condition, tested);
  if (taken == 0 || taken == tested) {
    return values(step.operands[taken == 0 ? 2 : 1]);
  }
  blend(condition, values(step.operands[1]), values(step.operands[2]), out, count);
  return out;
}

const double* Machine::reduce(StepId id, double* room) {
  const Step& step = plan_.graph.steps[id];
  const std::int64_t end = bound_of(step);
  const double max_work = max_work_;
  if (plan_.graph.axes[step.axis].bound_is_data && end > 0) {
    max_work_ /= static_cast<double>(end);
    if (plan_.work_along[step.axis] > max_work_) {
      throw UserError(
          plan_.graph.where,
          fmt::format("a reduction over {} elements is past the limit on a reference's work", end));
    }
  }
  const std::int64_t tile = plan_.tile[step.axis];
  const std::size_t capacity = lanes(id) * tile;
  Accumulator total(step.op, room, capacity);
  const std::int64_t parts = plan_.placements[id].parts;
  // What doesn't depend on the axis is computed in the first tile, and the parts share it.
  accumulate(step, 0, parts > 1 ? std::min(tile, end) : end, total);
  if (parts > 1 && end > tile) {
    const std::int64_t length = ((end - 1) / tile + parts - 1) / parts * tile;
    std::vector<double> rooms(2 * capacity * parts);
    std::vector<Accumulator> partials;
    for (std::int64_t part = 0; part < parts; ++part) {
      partials.emplace_back(step.op, &rooms[2 * capacity * part], capacity);
    }
    parallel_pieces(end - tile, length, [&](std::int64_t first, std::int64_t last) {
      Machine(*this).accumulate(step, tile + first, tile + last, partials[first / length]);
    });
    for (const Accumulator& partial : partials) {
      total.add(partial);
    }
  }
  max_work_ = max_work;
  return total.finish(lanes(id));
}

std::int64_t Machine::bound_of(const Step& reduction) {
  const std::span bounds(values(reduction.operands[1]), lanes(reduction.operands[1]));
  const auto extent = static_cast<double>(plan_.graph.axes[reduction.axis].extent);
  return static_cast<std::int64_t>(std::clamp(std::ranges::max(bounds), 0.0, extent));
}

void Machine::accumulate(const Step& reduction, std::int64_t begin, std::int64_t end,
                         Accumulator& into) {
  const std::int64_t tile = plan_.tile[reduction.axis];
  for (std::int64_t start = begin; start < end; start += tile) {
    move(reduction.axis, {start, std::min(tile, end - start)});
    into.add(values(reduction.operands[0]), lanes(reduction.operands[0]));
  }
}

void Machine::move(std::size_t axis, Range range) {
  if (range.start != ranges_[axis].start || range.count != ranges_[axis].count) {
    ranges_[axis] = range;
    for (const StepId id : plan_.dependents[axis]) {
      values_[id] = nullptr;
    }
  }
}

std::size_t Machine::lanes(StepId id) const {
  std::size_t count = 1;
  for (const std::size_t axis : plan_.placements[id].axes) {
    count *= ranges_[axis].count;
  }
  return count;
}

void run_tiles(const Plan& plan, const Box& box, const Array& target, RandomKey key,
               double max_work) {
  constexpr double kLeastWork = 1 << 17;
  std::int64_t tiles = 1;
  double work = plan.work;
  for (std::size_t axis = 0; axis < target.shape.size(); ++axis) {
    tiles *= plan.tiles_along(axis, box[axis].count);
    work *= static_cast<double>(box[axis].count) / static_cast<double>(target.shape[axis]);
  }
  if (tiles == 0) {
    return;
  }
  // A reduction that all tiles need is computed in the first, and shared.
  const std::int64_t ahead = plan.has_common_reduction ? 1 : 0;
  Machine first(plan, key, max_work);
  if (ahead > 0) {
    first.run_tile(0, box, target);
  }
  const double tasks = work < 2 * kLeastWork ? 1
                                             : std::min(work / kLeastWork,
                                                        16.0 * static_cast<double>(thread_count()));
  const std::int64_t grain = (tiles - 1) / static_cast<std::int64_t>(tasks) + 1;
  std::vector<std::exception_ptr> failures(tiles / grain + 1);
  parallel_pieces(tiles - ahead, grain, [&](std::int64_t begin, std::int64_t end) {
    try {
      Machine machine(first);
      for (std::int64_t tile = begin; tile < end; ++tile) {
        machine.run_tile(ahead + tile, box, target);
      }
    } catch (const UserError&) {
      failures[begin / grain] = std::current_exception();
    }
  });
  // The earliest, whichever thread met it.
  for (const std::exception_ptr& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

}  // namespace vkbench::tiles
