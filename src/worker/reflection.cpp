#include "worker/reflection.h"

#include <algorithm>

#include "shader/shader.h"

namespace vkbench {
namespace {

// The defaults, raised where they leave a size at 0: the host always sets those.
Specialization workable_constants(const Shader& shader) {
  Specialization constants;
  for (const std::uint64_t least : {1, 32}) {
    try {
      footprint_of(shader, constants);
      break;
    } catch (const CompileError&) {
      for (const SpecializationConstant& constant : shader.interface.constants) {
        constants[constant.id] = std::max(constant.default_bits, least);
      }
    }
  }
  return constants;
}

}  // namespace

Reflection reflection_of(const ShaderSource& source) {
  constexpr std::uint32_t kUnlikelySize = 3 << 12;
  const Shader shader = compile_shader(source);
  const Specialization usual = workable_constants(shader);
  const Footprint footprint = footprint_of(shader, usual);
  Reflection reflection{shader.interface, footprint.size, {}, footprint.array_lengths};
  for (const SpecializationConstant& constant : shader.interface.constants) {
    try {
      Specialization changed = usual;
      changed[constant.id] = kUnlikelySize;
      const auto size = footprint_of(shader, changed).size;
      if (const auto* axis = std::ranges::find(size, kUnlikelySize); axis != size.end()) {
        reflection.workgroup_axes[constant.id] = axis - size.begin();
      }
    } catch (const CompileError&) {
      continue;  // The module can't take such a value, so it is something else.
    }
  }
  return reflection;
}

}  // namespace vkbench
