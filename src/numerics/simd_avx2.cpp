#ifdef __x86_64__
#define VKBENCH_LANES 4
#define VKBENCH_SLEEF(name, accuracy) Sleef_finz_##name##d4_##accuracy##avx2
#include "numerics/judge_loops.h"
#include "numerics/simd.h"
#include "numerics/sleef_loops.h"

namespace vkbench::simd {
const Loops kAvx2Loops{sleef_loops, tally_block, judge_block};
}
#endif
