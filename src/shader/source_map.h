#pragma once

#include <string_view>

#include "shader/module.h"

namespace vkbench::spirv {

struct SourcePlace {
  std::string file;  // Empty where the module doesn't say.
  std::uint32_t line = 0;
  std::string text;  // Of that line, if the module holds its source. With no line, the instruction.
};

// From OpLine, or from the non-semantic debug information that Slang and DXC write.
SourcePlace source_of(const Module& module, const Instruction& instruction);

// "OpIAdd".
std::string name_of(spv::Op op);

}  // namespace vkbench::spirv
