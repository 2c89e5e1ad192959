#include "shader/shader.h"

#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "shader/front_end.h"
#include "shader/passes.h"
#include "shader/reflect.h"

namespace vkbench {
namespace {

Shader build(const ShaderSource& source) {
  const std::string ending = lower_case(std::filesystem::path(source.path).extension().string());
  const bool prebuilt = ending == ".spv";
  spirv::Words named = prebuilt            ? load_spirv(source)
                       : ending == ".hlsl" ? compile_hlsl(source)
                                           : compile_glsl(source);
  spirv::validate(named);
  if (prebuilt) {
    spirv::select_entry(named, source.entry);
  }
  spirv::Words built = named;
  if (source.optimize && !prebuilt) {
    spirv::optimize(built);
  }
  spirv::prune(built);
  spirv::add_float_controls(built, source.float_controls);
  spirv::validate(built);
  Interface interface = reflect(named, built);
  return {std::move(built), std::move(interface)};
}

}  // namespace

Shader compile_shader(const ShaderSource& source) {
  try {
    return build(source);
  } catch (const UserError& error) {
    throw CompileError(error.what());
  } catch (const spirv::ModuleError& error) {
    throw CompileError(located({source.path}, error.what()));
  }
}

}  // namespace vkbench
