#include "worker/reflection.h"

#include <algorithm>

#include "shader/shader.h"

namespace vkbench {

Reflection reflection_of(const ShaderSource& source) {
  constexpr std::uint32_t kUnlikelySize = 3 << 12;
  const Shader shader = compile_shader(source);
  // A size whose default is 0 is one that the host always sets.
  Specialization usual;
  try {
    footprint_of(shader, usual);
  } catch (const CompileError&) {
    for (const SpecializationConstant& constant : shader.interface.constants) {
      usual[constant.id] = std::max<std::uint64_t>(constant.default_bits, 1);
    }
  }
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
