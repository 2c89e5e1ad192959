#ifdef __x86_64__
#define VKBENCH_SLEEF(name, accuracy) Sleef_finz_##name##d8_##accuracy##avx512f
#include "numerics/sleef_loops.h"

void vkbench::detail::sleef_avx512(MathFunction function, const double* x, const double* y,
                                   double* out, std::size_t count) {
  sleef_loops(function, x, y, out, count);
}
#endif
