#ifdef __x86_64__
#define VKBENCH_LANES 8
#define VKBENCH_SLEEF(name, accuracy) Sleef_finz_##name##d8_##accuracy##avx512f
#include "numerics/judge_loops.h"
#include "numerics/simd.h"
#include "numerics/sleef_loops.h"

namespace vkbench::simd {
const Loops kAvx512Loops{sleef_loops, tally_block, judge_block};
}
#endif
