#pragma once

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include "base/error.h"
#include "numerics/vectorised.h"

// For the tests of numerics/ and expr/.
namespace vkbench::testing {

template <class Run>
void on_each_instruction_set(const Run& run) {
  for (const auto set : {InstructionSet::baseline, InstructionSet::avx2, InstructionSet::avx512}) {
    if (set <= widest_instruction_set()) {
      instruction_set = set;
      run();
    }
  }
}

// The message of the UserError that it throws.
template <class Run>
std::string error_of(const Run& run) {
  try {
    run();
  } catch (const UserError& error) {
    return error.what();
  }
  return "no error";
}

inline bool identical(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

}  // namespace vkbench::testing
