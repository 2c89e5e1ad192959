#pragma once

#include "capture/operands.h"

namespace vkbench::capture {

struct PassText {
  std::string keys;                  // Of a kernel, indented once.
  std::vector<std::string> unbound;  // The operands whose values it gives as `args`.
};

// All of the dispatch but its shader. Throws a UserError for an argument that no spec can give.
PassText pass_text(const recording::Dispatch& dispatch, const Reflection& shader,
                   std::span<const Operand> operands);

// ", sampler: {...}", or nothing for the default.
std::string sampler_key(const SamplerState& sampler);

}  // namespace vkbench::capture
