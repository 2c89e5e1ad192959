#pragma once

#include "numerics/judge.h"
#include "numerics/vector_math.h"

namespace vkbench::simd {

// The loops that are written on explicit vectors, since no compiler would vectorise them unaided.
struct Loops {
  decltype(&vector_math) math;
  Tally (*tally)(const Rules& rules, const JudgedBlock& block, Sums& sums);
  void (*judge)(const Rules& rules, const JudgedBlock& block, Verdicts& verdicts);
};

extern const Loops kBaselineLoops;
extern const Loops kAvx2Loops;
extern const Loops kAvx512Loops;

// Those for the instruction set in use.
const Loops& loops();

}  // namespace vkbench::simd
