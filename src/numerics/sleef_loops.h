#pragma once

#include <sleef.h>

#include <cstring>

#include "numerics/vector_math.h"

// Included once for each instruction set, after VKBENCH_SLEEF(name, accuracy) is defined. It must
// use no inline function of the standard library: the linker could keep the AVX-512 copy for all.
namespace vkbench {
namespace {

template <class Result, class Argument>
Argument argument_of(Result (*)(Argument));
using Vector = decltype(argument_of(VKBENCH_SLEEF(exp, u10)));

template <class Function>
void map_vectors(const Function& function, const double* x, const double* y, double* out,
                 std::size_t count) {
  constexpr std::size_t kWidth = sizeof(Vector) / sizeof(double);
  const auto step = [&](std::size_t at, std::size_t bytes) {
    Vector a{};
    Vector b{};
    std::memcpy(&a, x + at, bytes);
    std::memcpy(&b, y + at, bytes);
    const Vector result = function(a, b);
    std::memcpy(out + at, &result, bytes);
  };
  std::size_t done = 0;
  for (; done + kWidth <= count; done += kWidth) {
    step(done, sizeof(Vector));
  }
  if (done < count) {
    step(done, (count - done) * sizeof(double));
  }
}

// Gives 0 where the result is known to underflow, since getting there is slow on many processors.
template <class Function, class Mask>
Vector zero_where(Mask underflows, const Function& function, Vector x) {
  return underflows ? Vector{} : function(underflows ? Vector{} : x);
}

inline void sleef_loops(MathFunction function, const double* x, const double* y, double* out,
                        std::size_t count) {
  const auto map = [&](const auto& unary) {
    map_vectors([&](Vector a, Vector) { return unary(a); }, x, x, out, count);
  };
  switch (function) {
    case MathFunction::exp:
      return map([](Vector a) { return zero_where(a < -746, VKBENCH_SLEEF(exp, u10), a); });
    case MathFunction::exp2:
      return map([](Vector a) { return zero_where(a < -1076, VKBENCH_SLEEF(exp2, u10), a); });
    case MathFunction::expm1:
      return map(VKBENCH_SLEEF(expm1, u10));
    case MathFunction::log:
      return map(VKBENCH_SLEEF(log, u10));
    case MathFunction::log2:
      return map(VKBENCH_SLEEF(log2, u10));
    case MathFunction::log1p:
      return map(VKBENCH_SLEEF(log1p, u10));
    case MathFunction::sin:
      return map(VKBENCH_SLEEF(sin, u10));
    case MathFunction::cos:
      return map(VKBENCH_SLEEF(cos, u10));
    case MathFunction::tanh:
      return map(VKBENCH_SLEEF(tanh, u10));
    case MathFunction::erf:
      return map(VKBENCH_SLEEF(erf, u10));
    case MathFunction::erfc:
      return map([](Vector a) { return zero_where(a > 28, VKBENCH_SLEEF(erfc, u15), a); });
    case MathFunction::pow:
      return map_vectors(VKBENCH_SLEEF(pow, u10), x, y, out, count);
  }
}

}  // namespace
}  // namespace vkbench
