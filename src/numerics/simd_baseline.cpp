#define VKBENCH_LANES 2
// SLEEF's "finz" and "cinz" families each give the same bits everywhere, with and without FMA.
#if defined(__x86_64__)
#define VKBENCH_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
#elif defined(__aarch64__)
#define VKBENCH_SLEEF(name, accuracy) Sleef_finz_##name##d2_##accuracy##advsimd
#else
#define VKBENCH_SLEEF(name, accuracy) Sleef_##name##d2_##accuracy
#endif
#include "numerics/judge_loops.h"
#include "numerics/simd.h"
#include "numerics/sleef_loops.h"

namespace vkbench::simd {
const Loops kBaselineLoops{sleef_loops, tally_block, judge_block};
}
