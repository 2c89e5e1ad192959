#include "numerics/simd.h"

#include "numerics/vectorised.h"

namespace vkbench {

const simd::Loops& simd::loops() {
#ifdef __x86_64__
  if (instruction_set != InstructionSet::baseline) {
    return instruction_set == InstructionSet::avx2 ? kAvx2Loops : kAvx512Loops;
  }
#endif
  return kBaselineLoops;
}

void vector_math(MathFunction function, const double* x, const double* y, double* out,
                 std::size_t count) {
  simd::loops().math(function, x, y, out, count);
}

}  // namespace vkbench
