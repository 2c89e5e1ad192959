#include "expr/accumulator.h"

#include <algorithm>
#include <cmath>

#include "expr/arithmetic.h"
#include "numerics/formats.h"
#include "numerics/vectorised.h"

namespace vkbench::tiles {
namespace {

// Knuth's two-sum: adds `term` to `total`, and gives the exact rounding error.
double add_exactly(double& total, double term) {
  const double before = total;
  total = before + term;
  const double taken = total - before;
  return (before - (total - taken)) + (term - taken);
}

}  // namespace

void accumulate_each(Op op, std::span<const double> terms, double* totals) {
  double total = totals[0] = neutral_of(op);
  double lost = 0;
  for (const double term : terms) {
    if (op == Op::sum_over) {
      lost += add_exactly(total, term);
    } else {
      total = op == Op::max_over ? greatest(total, term) : least(total, term);
    }
    *++totals = op == Op::sum_over && !std::isnan(lost) ? total + lost : total;
  }
}

double neutral_of(Op op) {
  return op == Op::sum_over ? 0 : op == Op::max_over ? -kInfinity : kInfinity;
}

void Accumulator::add(const double* values, std::size_t count) {
  if (size_ == 0) {
    size_ = count;
    std::copy_n(values, count, totals_);
    std::fill_n(errors_, op_ == Op::sum_over ? count : 0, 0.0);
  } else {
    merge(values, nullptr, count);
  }
}

void Accumulator::add(const Accumulator& other) {
  merge(other.totals_, other.errors_, other.size_);
}

const double* Accumulator::finish(std::size_t width) {
  if (size_ == 0) {
    std::fill_n(totals_, width, neutral_of(op_));
    return totals_;
  }
  for (std::size_t rows = size_ / width; rows > 1;) {
    const std::size_t upper = rows / 2;
    rows -= upper;
    merge(totals_ + rows * width, errors_ + rows * width, upper * width);
  }
  if (op_ == Op::sum_over) {
    // An infinite sum has NaN for its error.
    for_lanes(width, [totals = totals_, errors = errors_](std::size_t i) {
      const double error = errors[i];
      totals[i] += std::isnan(error) ? 0 : error;
    });
  }
  return totals_;
}

void Accumulator::merge(const double* totals, const double* errors, std::size_t count) {
  double* const own = totals_;
  double* const lost = errors_;
  if (op_ == Op::max_over) {
    for_lanes(count, [=](std::size_t i) { own[i] = greatest(own[i], totals[i]); });
  } else if (op_ == Op::min_over) {
    for_lanes(count, [=](std::size_t i) { own[i] = least(own[i], totals[i]); });
  } else if (errors == nullptr) {
    for_lanes(count, [=](std::size_t i) { lost[i] += add_exactly(own[i], totals[i]); });
  } else {
    for_lanes(count, [=](std::size_t i) { lost[i] += errors[i] + add_exactly(own[i], totals[i]); });
  }
}

}  // namespace vkbench::tiles
