#pragma once

#include <cstdint>
#include <string>

namespace vkbench::testing {

// GLSL with branches, loops, early exits, calls and local arrays, all of whose results are defined.
// The body reads and changes a, b and c, and writes y[i].
struct RandomProgram {
  std::string functions;
  std::string body;
};

RandomProgram random_program(std::uint32_t seed);

}  // namespace vkbench::testing
