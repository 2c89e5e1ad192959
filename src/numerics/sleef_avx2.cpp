#ifdef __x86_64__
#define VKBENCH_SLEEF(name, accuracy) Sleef_finz_##name##d4_##accuracy##avx2
#include "numerics/sleef_loops.h"

void vkbench::detail::sleef_avx2(MathFunction function, const double* x, const double* y,
                                 double* out, std::size_t count) {
  sleef_loops(function, x, y, out, count);
}
#endif
