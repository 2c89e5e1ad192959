#include "expr/lanes.h"

#include <bit>
#include <cmath>
#include <type_traits>

#include "expr/arithmetic.h"
#include "expr/lane_loops.h"
#include "numerics/formats.h"

namespace vkbench::tiles {
namespace {

std::int64_t from_wide(double bits) { return std::bit_cast<std::int64_t>(bits); }
double to_wide(std::int64_t value) { return std::bit_cast<double>(value); }

// Calls `visit` with `op` as a compile-time constant, if it is one of kOps.
template <Op... kOps, class Visit>
bool with_constant(Op op, const Visit& visit) {
  return ((op == kOps && (visit(std::integral_constant<Op, kOps>{}), true)) || ...);
}

void compute_conversion(Op op, DType type, const Lanes& lanes) {
  with_format(type, [&]<class Format>(Format) {
    if (op == Op::cast) {
      lanes.unary([](double x) { return Format::round(x); });
    } else if (op == Op::ulp) {
      lanes.unary([](double x) { return Format::spacing(x); });
    } else if (op == Op::to_bits) {
      lanes.unary([](double x) { return to_wide(static_cast<std::int64_t>(Format::encode(x))); });
    } else {
      lanes.unary([](double x) {
        return Format::decode(static_cast<typename Format::Bits>(from_wide(x)));
      });
    }
  });
}

void compute_unsigned(const Step& step, const Lanes& lanes) {
  lanes.pairwise([op = step.op, fails = step.kind == Kind::wide_fails](double x, double y) {
    const auto result = unsigned_result(op, from_wide(x), from_wide(y));
    return !fails ? std::bit_cast<double>(result.value_or(0)) : result ? 0.0 : 1.0;
  });
}

void compute_wide(const Step& step, const Lanes& lanes) {
  const auto run = [&, fails = step.kind == Kind::wide_fails](auto op) {
    lanes.pairwise([op, fails](double x, double y) {
      const std::optional<std::int64_t> result = integer_result(op, from_wide(x), from_wide(y));
      return !fails ? to_wide(result.value_or(0)) : result ? 0.0 : 1.0;
    });
  };
  // Hashes and packed bits get loops of their own.
  if (!with_constant<Op::add, Op::multiply, Op::shift_left, Op::shift_right, Op::bit_and,
                     Op::bit_or, Op::bit_xor>(step.op, run)) {
    run(step.op);
  }
}

template <Op kComparison>
std::size_t count_compared(const double* values, std::size_t count) {
  return vectorised([=] {
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
      found += compared(kComparison, values[i], 0.0) ? 1 : 0;
    }
    return found;
  });
}

}  // namespace

bool takes_uniform_operands(const Step& step) {
  return step.kind == Kind::real && operator_of(step.op).real.takes_uniform;
}

void compute(const Step& step, Operand a, Operand b, double* out, std::size_t count) {
  const Lanes lanes{a, b, out, count};
  switch (step.kind) {
    case Kind::real:
      return family_of(step.op) == Family::conversion
                 ? compute_conversion(step.op, step.type, lanes)
                 : operator_of(step.op).real.lanes(lanes);
    case Kind::widen:
      return lanes.unary([](double x) { return to_wide(static_cast<std::int64_t>(x)); });
    case Kind::narrow:
      return step.type == DType::u64
                 ? lanes.unary([](double x) {
                     return static_cast<double>(std::bit_cast<std::uint64_t>(x));
                   })
                 : lanes.unary([](double x) { return static_cast<double>(from_wide(x)); });
    default:
      return step.type == DType::u64 ? compute_unsigned(step, lanes) : compute_wide(step, lanes);
  }
}

void blend(const double* condition, const double* a, const double* b, double* out,
           std::size_t count) {
  for_lanes(count, [=](std::size_t i) {
    const double x = a[i];
    const double y = b[i];
    out[i] = condition[i] != 0 ? x : y;
  });
}

std::size_t count_nonzero(const double* values, std::size_t count) {
  return count_compared<Op::not_equal>(values, count);
}

std::size_t count_above_zero(const double* values, std::size_t count) {
  return count_compared<Op::greater>(values, count);
}

}  // namespace vkbench::tiles
