#pragma once

#include <sleef.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

// The vector type of the simd_*.cpp file that includes this, after it has defined
// VKBENCH_LANES and VKBENCH_SLEEF(name, accuracy). Code in those files must call no inline function
// from elsewhere, the standard library's included: the linker could keep the AVX-512 copy for all
// callers.
namespace vkbench::simd {
namespace {

template <class Result, class Argument>
Argument argument_of(Result (*)(Argument));

using Vector = decltype(argument_of(VKBENCH_SLEEF(exp, u10)));
using Mask = decltype(Vector{} < Vector{});  // Also serves as a vector of 64-bit integers.
inline constexpr std::size_t kWidth = sizeof(Vector) / sizeof(double);

inline Vector load(const double* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

inline void store(double* to, Vector vector) { std::memcpy(to, &vector, sizeof vector); }

inline Vector splat(double value) { return value - Vector{}; }
inline Mask bits_of(Vector vector) { return reinterpret_cast<Mask>(vector); }
inline Vector with_bits(Mask bits) { return reinterpret_cast<Vector>(bits); }
inline Vector magnitude(Vector x) { return with_bits(bits_of(x) & 0x7fffffffffffffff); }

inline bool all_of(Mask mask) {
#if VKBENCH_LANES == 8
  return _mm512_movepi64_mask(reinterpret_cast<__m512i>(mask)) == 0xff;
#elif VKBENCH_LANES == 4
  return _mm256_movemask_pd(with_bits(mask)) == 0xf;
#else
  return (mask[0] & mask[1]) != 0;
#endif
}

// Heavy arithmetic leaves the processor no room to run ahead to the next loads by itself.
inline void prefetch_ahead(const double* from) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the end, where no pointer may go.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(from) + 4096));
}

// Each gives `b` if either is NaN.
inline Vector lesser(Vector a, Vector b) { return a < b ? a : b; }
inline Vector greater(Vector a, Vector b) { return a > b ? a : b; }

}  // namespace
}  // namespace vkbench::simd
