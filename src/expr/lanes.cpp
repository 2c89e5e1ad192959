#include "expr/lanes.h"

#include <bit>
#include <cmath>
#include <type_traits>

#include "expr/arithmetic.h"
#include "numerics/formats.h"
#include "numerics/vector_math.h"
#include "numerics/vectorised.h"

namespace vkbench::tiles {
namespace {

struct Lanes {
  Operand a;
  Operand b;
  double* out;
  std::size_t count;

  template <class Function>
  void unary(const Function& f) const {
    for_lanes(count, [f, x = a.values, to = out](std::size_t i) { to[i] = f(x[i]); });
  }

  template <class Function>
  void pairwise(const Function& f) const {
    for_lanes(count,
              [f, x = a.values, y = b.values, to = out](std::size_t i) { to[i] = f(x[i], y[i]); });
  }

  template <class Function>
  void binary(const Function& f) const {
    if (b.uniform) {
      unary([f, y = *b.values](double x) { return f(x, y); });
    } else if (a.uniform) {
      Lanes{b, a, out, count}.unary([f, x = *a.values](double y) { return f(x, y); });
    } else {
      pairwise(f);
    }
  }
};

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

void compute_real(const Step& step, const Lanes& lanes) {
  const auto math = [&](MathFunction function) {
    vector_math(function, lanes.a.values, lanes.b.values, lanes.out, lanes.count);
  };
  // clang-format off
  switch (step.op) {
    case Op::add: return lanes.binary([](double x, double y) { return x + y; });
    case Op::subtract: return lanes.binary([](double x, double y) { return x - y; });
    case Op::multiply: return lanes.binary([](double x, double y) { return x * y; });
    case Op::divide: return lanes.binary([](double x, double y) { return x / y; });
    case Op::min: return lanes.binary([](double x, double y) { return least(x, y); });
    case Op::max: return lanes.binary([](double x, double y) { return greatest(x, y); });
    case Op::modulo: return lanes.pairwise([](double x, double y) { return real_modulo(x, y); });
    case Op::floor_divide:
      return lanes.pairwise([](double x, double y) { return real_floor_divide(x, y); });
    case Op::negate: return lanes.unary([](double x) { return -x; });
    case Op::abs: return lanes.unary([](double x) { return std::abs(x); });
    case Op::floor: return lanes.unary([](double x) { return std::floor(x); });
    case Op::ceil: return lanes.unary([](double x) { return std::ceil(x); });
    case Op::trunc: return lanes.unary([](double x) { return std::trunc(x); });
    // Just under a half, so that the sum can't round up from below one.
    case Op::round:
      return lanes.unary([](double x) { return std::trunc(x + std::copysign(0.5 - 0x1p-54, x)); });
    case Op::isnan: return lanes.unary([](double x) { return std::isnan(x) ? 1.0 : 0.0; });
    case Op::isinf: return lanes.unary([](double x) { return std::isinf(x) ? 1.0 : 0.0; });
    case Op::sqrt: return lanes.unary([](double x) { return std::sqrt(x); });
    case Op::exp: return math(MathFunction::exp);
    case Op::exp2: return math(MathFunction::exp2);
    case Op::expm1: return math(MathFunction::expm1);
    case Op::log: return math(MathFunction::log);
    case Op::log2: return math(MathFunction::log2);
    case Op::log1p: return math(MathFunction::log1p);
    case Op::sin: return math(MathFunction::sin);
    case Op::cos: return math(MathFunction::cos);
    case Op::tanh: return math(MathFunction::tanh);
    case Op::erf: return math(MathFunction::erf);
    case Op::erfc: return math(MathFunction::erfc);
    case Op::power: return math(MathFunction::pow);
    default: break;
  }
  // clang-format on
  const bool compares = with_constant<Op::less, Op::less_equal, Op::greater, Op::greater_equal,
                                      Op::equal, Op::not_equal>(step.op, [&]<class Comparison>(
                                                                             Comparison) {
    lanes.binary([](double x, double y) { return compared(Comparison::value, x, y) ? 1.0 : 0.0; });
  });
  if (!compares) {
    compute_conversion(step.op, step.type, lanes);
  }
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
                     Op::bit_or>(step.op, run)) {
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
  return step.kind == Kind::real &&
         ((step.op >= Op::add && step.op <= Op::divide) || is_comparison(step.op) ||
          step.op == Op::min || step.op == Op::max);
}

void compute(const Step& step, Operand a, Operand b, double* out, std::size_t count) {
  const Lanes lanes{a, b, out, count};
  switch (step.kind) {
    case Kind::real:
      return compute_real(step, lanes);
    case Kind::widen:
      return lanes.unary([](double x) { return to_wide(static_cast<std::int64_t>(x)); });
    case Kind::narrow:
      return lanes.unary([](double x) { return static_cast<double>(from_wide(x)); });
    default:
      return compute_wide(step, lanes);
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
