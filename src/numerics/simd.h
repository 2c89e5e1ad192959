#pragma once

#include "numerics/judge.h"
#include "numerics/vector_math.h"

namespace vkbench {

// The loops that are written on explicit vectors, since no compiler would vectorise them unaided.
struct SimdLoops {
  decltype(&vector_math) math;
  Tally (*tally)(const Rules& rules, const JudgedBlock& block, Sums& sums);
  void (*judge)(const Rules& rules, const JudgedBlock& block, Verdicts& verdicts);
};

extern const SimdLoops kBaselineLoops;
extern const SimdLoops kAvx2Loops;
extern const SimdLoops kAvx512Loops;

// Those for the instruction set in use.
const SimdLoops& simd_loops();

}  // namespace vkbench
