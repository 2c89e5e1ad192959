#include "launch/shader_source.h"

#include <filesystem>

#include "base/error.h"
#include "base/text.h"

namespace vkbench {

Language language_of(const std::string& path) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  if (ending == ".slang" || ending == ".wgsl") {
    throw UserError({path},
                    std::string("vkbench compiles GLSL and HLSL. Build this to SPIR-V with ") +
                        (ending == ".slang" ? "slangc" : "naga") +
                        ", and name the modules, as in `shader: build/sum_$(block_size).spv`");
  }
  return ending == ".spv" ? Language::spirv : ending == ".hlsl" ? Language::hlsl : Language::glsl;
}

}  // namespace vkbench
