#include "worker/reflection.h"

#include <algorithm>

#include "shader/shader.h"

namespace vkbench {

Reflection reflection_of(const ShaderSource& source) {
  constexpr std::uint32_t kUnlikelySize = 3 << 12;
  const Shader shader = compile_shader(source);
  Reflection reflection{shader.interface, footprint_of(shader, {}).size};
  for (const SpecializationConstant& constant : shader.interface.constants) {
    try {
      const auto size = footprint_of(shader, {{constant.id, kUnlikelySize}}).size;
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
