#include "shader/shader.h"

#include <fmt/format.h>
#include <glslang/build_info.h>
#include <spirv-tools/libspirv.h>

#include "base/error.h"
#include "base/text.h"
#include "shader/front_end.h"
#include "shader/old_toolchain.h"
#include "shader/passes.h"
#include "shader/reflect.h"

namespace vkbench {
namespace {

Shader build(const ShaderSource& source) {
  const Language language = source.language ? *source.language : language_of(source.path);
  const bool prebuilt = language == Language::spirv;
  auto [named, declares_size] = prebuilt                     ? load_spirv(source)
                                : language == Language::hlsl ? compile_hlsl(source)
                                                             : compile_glsl(source);
  spirv::validate(named);
  if (prebuilt) {
    spirv::select_entry(named, source.entry);
  }
  // GLSL with no size of its own has been given one in its text, where gl_WorkGroupSize can see it.
  if (source.local_size && (declares_size || language != Language::glsl)) {
    if (!spirv::has_single_invocation(named)) {
      throw UserError({source.path},
                      "has a workgroup size of its own, so it takes no `local_size`");
    }
    spirv::set_local_size(named, *source.local_size);
  }
  spirv::Words built = named;
  if (!prebuilt) {
    spirv::strip(built);
  }
  if (source.optimize && !prebuilt) {
    spirv::optimize(built);
  }
  spirv::prune(built);
  if (language == Language::hlsl && source.has_narrow_tensors) {
    spirv::drop_texel_formats(built);
  }
  spirv::add_float_controls(built, source.float_controls);
  const bool scalar_layout = spirv::validate(built) == spirv::BlockLayout::scalar;
  Interface interface = reflect(spirv::Module(named), spirv::Module(built));
  interface.has_workgroup_size = declares_size || source.local_size;
  for (Binding& binding : interface.bindings) {
    binding.format_is_inferred = language == Language::hlsl;
  }
  if (scalar_layout) {
    interface.features.emplace_back("scalarBlockLayout");
  }
  std::string compiler = prebuilt ? spirv::generator_of(built) : compiler_version();
  return {std::move(built), std::move(named), std::move(interface), std::move(compiler)};
}

}  // namespace

std::string compiler_version() {
  return fmt::format("glslang {}.{}.{}, SPIRV-Tools {}", GLSLANG_VERSION_MAJOR,
                     GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH, spvSoftwareVersionString());
}

Shader compile_shader(const ShaderSource& source) {
  try {
    return build(source);
  } catch (const UserError& error) {
    throw CompileError(error.what());
  } catch (const spirv::ModuleError& error) {
    throw CompileError(
        located({source.path}, spirv::upgrade_advice(error.what()).value_or(error.what())));
  }
}

}  // namespace vkbench
