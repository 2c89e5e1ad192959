// SLEEF's "finz" and "cinz" families each give the same bits everywhere, with and without FMA.
#if defined(__x86_64__)
#define VKBENCH_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
#elif defined(__aarch64__)
#define VKBENCH_SLEEF(name, accuracy) Sleef_finz_##name##d2_##accuracy##advsimd
#else
#define VKBENCH_SLEEF(name, accuracy) Sleef_##name##_##accuracy
#endif
#include "numerics/sleef_loops.h"

void vkbench::detail::sleef_baseline(MathFunction function, const double* x, const double* y,
                                     double* out, std::size_t count) {
  sleef_loops(function, x, y, out, count);
}
