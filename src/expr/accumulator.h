#pragma once

#include <cstddef>

#include "expr/syntax.h"

namespace vkbench::tiles {

// What a reduction gives for an empty range.
double neutral_of(Op op);

// totals[n] is the reduction of the first n terms, so there is one more of them.
void accumulate_each(Op op, std::span<const double> terms, double* totals);

// The partial results of a reduction, one for each lane, in the caller's memory.
class Accumulator {
 public:
  // `room` holds twice `capacity` doubles.
  Accumulator(Op op, double* room, std::size_t capacity)
      : op_(op), totals_(room), errors_(room + capacity) {}

  // No later call may have more lanes than the first.
  void add(const double* values, std::size_t count);
  void add(const Accumulator& other);

  // Joins the rows of `width` lanes, and gives the one row that is left.
  const double* finish(std::size_t width);

 private:
  void merge(const double* totals, const double* errors, std::size_t count);

  Op op_;
  double* totals_;
  double* errors_;  // What rounding took from each sum.
  std::size_t size_ = 0;
};

}  // namespace vkbench::tiles
