#pragma once

#include "expr/syntax.h"

namespace vkbench::tiles {

// Bounds on an integer. They say which checks can be left out, and where doubles are exact.
struct Interval {
  double low = 0;
  double high = 0;

  bool within(double least, double most) const { return low >= least && high <= most; }
  bool holds(double value) const { return low <= value && value <= high; }
  // Sums, products and quotients that stay this small are exact in doubles.
  bool is_small() const { return within(-0x1p52, 0x1p52); }
  bool fits_64_bits() const { return low > -0x1p63 && high < 0x1p63; }
};

Interval hull(Interval a, Interval b);

// Rounds outward where doubles no longer hold every integer.
Interval outward(Interval bounds);

// Holds every result of an integer operator, as if it never overflowed.
Interval result_interval(Op op, Interval a, Interval b);

}  // namespace vkbench::tiles
