#include "expr/interval.h"

#include <algorithm>
#include <cmath>

namespace vkbench::tiles {
namespace {

double magnitude(Interval a) { return std::max(-a.low, a.high); }

// For a function that is monotonic in each operand.
template <class Function>
Interval corners(Interval a, Interval b, const Function& f) {
  const auto [low, high] =
      std::minmax({f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)});
  return {low, high};
}

double shifted(double value, double places) {
  return value * std::exp2(std::clamp(places, -64.0, 64.0));
}

Interval bitwise(Op op, Interval a, Interval b) {
  if (op == Op::bit_and && (a.low >= 0 || b.low >= 0)) {
    return {0, a.low < 0 ? b.high : b.low < 0 ? a.high : std::min(a.high, b.high)};
  }
  const double span = std::ldexp(2.0, std::ilogb(std::max({magnitude(a), magnitude(b), 1.0})));
  return {a.low >= 0 && b.low >= 0 ? 0 : -span, span - 1};
}

Interval exact_interval(Op op, Interval a, Interval b) {
  const Interval places{std::max(b.low, 0.0), std::max(b.high, 0.0)};
  switch (op) {
    case Op::add:
      return {a.low + b.low, a.high + b.high};
    case Op::subtract:
      return {a.low - b.high, a.high - b.low};
    case Op::multiply:
      return corners(a, b, [](double x, double y) { return x * y; });
    case Op::floor_divide:
    case Op::cdiv:
      return b.holds(0) ? Interval{-magnitude(a), magnitude(a)}
                        : corners(outward(a), b, [op](double x, double y) {
                            return op == Op::cdiv ? std::ceil(x / y) : std::floor(x / y);
                          });
    case Op::modulo:
      return {std::min(b.low + 1, 0.0), std::max(b.high - 1, 0.0)};
    case Op::power: {
      const double most = std::pow(std::max(magnitude(a), 1.0), places.high);
      return {a.low < 0 ? -most : 0, most};
    }
    case Op::shift_left:
      return corners(a, places, shifted);
    case Op::shift_right:
      return corners(a, places, [](double x, double y) { return std::floor(shifted(x, -y)); });
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise(op, a, b);
    case Op::popcount:
      return {0, 64};
    case Op::min:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::max:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    default:
      return {0, 1};
  }
}

}  // namespace

Interval hull(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Interval outward(Interval bounds) {
  const auto moved = [](double end, double direction) {
    const double finite = std::clamp(end, -0x1p64, 0x1p64);
    return std::abs(finite) > 0x1p52 ? finite + direction * std::abs(finite) * 0x1p-50 : finite;
  };
  return {moved(bounds.low, -1), moved(bounds.high, 1)};
}

Interval result_interval(Op op, Interval a, Interval b) {
  return outward(exact_interval(op, a, b));
}

}  // namespace vkbench::tiles
