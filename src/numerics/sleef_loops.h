#pragma once

#include <cstring>

#include "numerics/simd_vector.h"
#include "numerics/vector_math.h"

namespace vkbench::simd {
namespace {

template <class Function>
void map_vectors(const Function& function, const double* x, const double* y, double* out,
                 std::size_t count) {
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
template <class Function>
Vector zero_where(Mask underflows, const Function& function, Vector x) {
  return underflows ? Vector{} : function(underflows ? Vector{} : x);
}

// SLEEF 3.5 overflows in the top few binades, where log1p(x) is log(x / 2^64) + log(2^64).
inline Vector log1p_of(Vector x) {
  const Mask huge = x > 1e300;
  const Vector result = VKBENCH_SLEEF(log1p, u10)(huge ? x * 0x1p-64 : x);
  return huge ? result + 64 * 0.6931471805599453 : result;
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
      return map(log1p_of);
    case MathFunction::sin:
      return map(VKBENCH_SLEEF(sin, u10));
    case MathFunction::cos:
      return map(VKBENCH_SLEEF(cos, u10));
    case MathFunction::tan:
      return map(VKBENCH_SLEEF(tan, u10));
    case MathFunction::asin:
      return map(VKBENCH_SLEEF(asin, u10));
    case MathFunction::acos:
      return map(VKBENCH_SLEEF(acos, u10));
    case MathFunction::atan:
      return map(VKBENCH_SLEEF(atan, u10));
    case MathFunction::atan2:
      return map_vectors(VKBENCH_SLEEF(atan2, u10), x, y, out, count);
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
}  // namespace vkbench::simd
