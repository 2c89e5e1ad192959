#include "numerics/vector_math.h"

#include "numerics/vectorised.h"

namespace vkbench {

void vector_math(MathFunction function, const double* x, const double* y, double* out,
                 std::size_t count) {
#ifdef __x86_64__
  if (instruction_set == InstructionSet::avx512) {
    return detail::sleef_avx512(function, x, y, out, count);
  }
  if (instruction_set == InstructionSet::avx2) {
    return detail::sleef_avx2(function, x, y, out, count);
  }
#endif
  detail::sleef_baseline(function, x, y, out, count);
}

}  // namespace vkbench
