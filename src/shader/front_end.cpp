#include "shader/front_end.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <shaderc/shaderc.hpp>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "shader/old_toolchain.h"
#include "shader/passes.h"
#include "shader/source_files.h"

namespace vkbench {
namespace {

// Each class of HLSL register counts from 0, so they are moved apart: tN, uN and bN become the
// bindings N, 100 + N and 200 + N of the set that is their space.
constexpr std::uint32_t kFirstBindingOfU = 100;
constexpr std::uint32_t kFirstBindingOfB = 200;
constexpr std::uint32_t kFirstBindingOfS = 300;

constexpr std::uint32_t kNewestMinor = 3;
constexpr int kCallLine = 99'999'999;

const shaderc::Compiler& compiler() {
  static const shaderc::Compiler instance;
  return instance;
}

// The first errors of a compiler's log, on one line. Later ones mostly follow from those.
std::string summary(const std::string& log, const std::string& path) {
  constexpr std::size_t kMostErrors = 3;
  constexpr std::size_t kLongestLine = 1000;
  static const std::regex clutter("error: ('#include' : |'' : +)?| for header name: .*");
  static const std::regex spaces(" +(?=[ :] )| +(?= )");
  std::vector<std::string> errors;
  std::string last_place;
  std::istringstream lines(log);
  for (std::string line; errors.size() < kMostErrors && std::getline(lines, line);) {
    const std::size_t mark = line.find(": error: ");
    if (mark == std::string::npos || line.substr(0, mark) == last_place) {
      continue;
    }
    last_place = line.substr(0, mark);
    const std::string cause = std::regex_replace(
        std::regex_replace(line.substr(mark + 2, kLongestLine), clutter, ""), spaces, "");
    if (errors.empty() || !cause.starts_with("compilation terminated")) {
      errors.push_back(located({last_place}, std::string(trimmed(cause))));
    }
  }
  return errors.empty() ? located({path}, std::string(trimmed(log.substr(0, log.find('\n')))))
                        : fmt::format("{}", fmt::join(errors, "; "));
}

template <typename Result>
const Result& checked(const Result& result, const ShaderSource& source) {
  if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
    const std::optional<std::string> advice = spirv::upgrade_advice(result.GetErrorMessage());
    throw UserError(advice ? located({source.path}, *advice)
                           : summary(result.GetErrorMessage(), source.path));
  }
  return result;
}

// Filled in place: moving CompileOptions would leave its includer behind.
void configure(shaderc::CompileOptions& options, const ShaderSource& source,
               std::uint32_t default_minor) {
  const std::uint32_t minor = source.vulkan_minor.value_or(default_minor);
  if (minor > kNewestMinor) {
    throw UserError({source.path}, fmt::format("the newest target is vulkan1.{}", kNewestMinor));
  }
  options.SetTargetEnvironment(shaderc_target_env_vulkan,
                               shaderc_env_version_vulkan_1_0 | minor << 12U);
  options.SetGenerateDebugInfo();
  options.SetIncluder(make_includer(source));
  for (const auto& [name, value] : source.defines) {
    options.AddMacroDefinition(name, value);
  }
}

std::string preprocessed(const RootText& root, const ShaderSource& source,
                         shaderc::CompileOptions& options) {
  const auto result =
      compiler().PreprocessGlsl(root.text, shaderc_compute_shader, root.name.c_str(), options);
  checked(result, source);
  options.SetIncluder(make_includer(source));  // The last one has seen each `#pragma once`.
  return {result.begin(), result.end()};
}

// For a message: what might be meant as the entry point. The pattern's first group is a name.
std::string candidates_in(const std::string& text, const std::regex& pattern) {
  std::vector<std::string> names;
  for (auto at = std::sregex_iterator(text.begin(), text.end(), pattern);
       at != std::sregex_iterator(); ++at) {
    add_once(names, at->str(1));
  }
  return names.empty() ? "" : fmt::format("; it has {}", fmt::join(names, ", "));
}

spirv::Words compile(const RootText& root, const ShaderSource& source, const char* entry,
                     const shaderc::CompileOptions& options) {
  const auto result = compiler().CompileGlslToSpv(root.text, shaderc_compute_shader,
                                                  root.name.c_str(), entry, options);
  checked(result, source);
  spirv::Words module(result.begin(), result.end());
  spirv::declare_narrow_arithmetic(module);
  return module;
}

// glslang knows these types only by their older names.
void enable_16_bit_types(shaderc::CompileOptions& options) {
  options.SetHlsl16BitTypes(true);
  for (const std::string size : {"", "2", "3", "4"}) {
    options.AddMacroDefinition("float16_t" + size, "half" + size);
    options.AddMacroDefinition("int16_t" + size, "min16int" + size);
    options.AddMacroDefinition("uint16_t" + size, "min16uint" + size);
  }
}

// HLSL's scans all leave out the lane's own value, but glslang emits inclusive ones.
void make_scans_exclusive(spirv::Words& module) {
  constexpr std::size_t kGroupOperation = 1;
  const spirv::Module parsed(module);
  for (const spirv::Instruction& instruction : parsed.instructions()) {
    const bool scans = instruction.op == spv::OpGroupNonUniformBallotBitCount ||
                       (instruction.op >= spv::OpGroupNonUniformIAdd &&
                        instruction.op <= spv::OpGroupNonUniformFMul);
    if (scans && instruction.operands[kGroupOperation] == spv::GroupOperationInclusiveScan) {
      module[instruction.position_of(kGroupOperation)] = spv::GroupOperationExclusiveScan;
    }
  }
}

spirv::Words compile_entry(RootText root, const ShaderSource& source,
                           shaderc::CompileOptions& options) try {
  // GLSL starts only at `main`, so a new one calls the entry point, on a line that no file has.
  if (source.entry != "main") {
    options.AddMacroDefinition("main", "vkbench_replaced_main");
    root.text +=
        fmt::format("\n#undef main\n#line {}\nvoid main() {{ {}(); }}\n", kCallLine, source.entry);
  }
  return compile(root, source, "main", options);
} catch (const UserError& error) {
  const std::string_view message = error.what();
  if (!message.starts_with(located({root.name, kCallLine}, "")) &&
      message.find("Missing entry point") == std::string_view::npos) {
    throw;
  }
  static const std::regex procedure(R"(\bvoid\s{1,80}(\w{1,200})\s{0,80}\(\s{0,80}\))");
  throw UserError({source.path},
                  fmt::format("no entry point 'void {}()'{}", source.entry,
                              candidates_in(read_shader_text(source.path), procedure)));
}

Compiled compile_glsl_for(const ShaderSource& source, std::uint32_t default_minor) {
  shaderc::CompileOptions options;
  configure(options, source, default_minor);
  RootText root = root_text(source);
  // Without one glslang prints its thousands of built-in declarations.
  static const std::regex version(R"(#[ \t]{0,80}version\b)");
  if (!std::regex_search(root.text, version)) {
    throw UserError({source.path, 1},
                    "GLSL starts with a line such as '#version 450', which a `prelude` can supply. "
                    "HLSL needs the ending .hlsl, or `language: hlsl`");
  }
  const auto declares_size = [&] {
    return preprocessed(root, source, options).find("local_size_") != std::string::npos;
  };
  if (source.local_size && !declares_size()) {
    const auto [x, y, z] = *source.local_size;
    root = root_text(
        source, fmt::format("layout(local_size_x = {}, local_size_y = {}, local_size_z = {}) in;",
                            x, y, z));
    return {compile_entry(root, source, options), false};
  }
  spirv::Words module = compile_entry(root, source, options);
  options.SetIncluder(make_includer(source));
  const bool has_size = !spirv::has_single_invocation(module) || declares_size();
  return {std::move(module), has_size};
}

}  // namespace

Compiled compile_glsl(const ShaderSource& source) try {
  return compile_glsl_for(source, 2);
} catch (const UserError& error) {
  if (std::string_view(error.what()).find("targeted SPIR-V version") == std::string_view::npos) {
    throw;
  }
  return compile_glsl_for(source, kNewestMinor);
}

Compiled compile_hlsl(const ShaderSource& source) {
  shaderc::CompileOptions options;
  configure(options, source, 1);
  options.SetSourceLanguage(shaderc_source_language_hlsl);
  const RootText root = root_text(source);
  const std::string text = preprocessed(root, source, options);
  const auto mentions = [&](const char* pattern) {
    return std::regex_search(text, std::regex(pattern));
  };
  // Otherwise `half` has 32 bits, which older shaders count on.
  if (mentions(R"(\b(float|u?int)16_t)")) {
    enable_16_bit_types(options);
  }
  options.SetHlslIoMapping(true);
  options.SetAutoBindUniforms(true);
  // glslang would shift a [[vk::binding]] as well.
  if (mentions(R"(\bregister\b)") && !mentions(R"(\bvk ?:: ?binding\b)")) {
    options.SetBindingBase(shaderc_uniform_kind_unordered_access_view, kFirstBindingOfU);
    options.SetBindingBase(shaderc_uniform_kind_buffer, kFirstBindingOfB);
    options.SetBindingBase(shaderc_uniform_kind_sampler, kFirstBindingOfS);
  }
  // For a missing entry point glslang only warns, and emits an empty one.
  static const std::regex identifier(R"(\w+)");
  if (!std::regex_match(source.entry, identifier) ||
      !mentions(fmt::format(R"(\bvoid\s+{}\s*\()", source.entry).c_str())) {
    static const std::regex entry_point(R"(\bnumthreads\b[^;{]{0,400}?\bvoid\s{1,80}(\w{1,200}))");
    throw UserError({source.path}, fmt::format("no entry point '{}'{}", source.entry,
                                               candidates_in(text, entry_point)));
  }
  spirv::Words module = compile(root, source, source.entry.c_str(), options);
  make_scans_exclusive(module);
  return {std::move(module), mentions(R"(\b[nN]um[tT]hreads\b)")};
}

Compiled load_spirv(const ShaderSource& source) {
  const std::string bytes = read_shader_bytes(source.path);
  spirv::Words module(bytes.size() / sizeof(std::uint32_t));
  std::copy_n(bytes.data(), module.size() * sizeof(std::uint32_t),
              reinterpret_cast<char*>(module.data()));
  if (module.empty() || module.front() != spv::MagicNumber) {
    throw UserError({source.path}, "not a SPIR-V module");
  }
  if (bytes.size() % sizeof(std::uint32_t) != 0 || module.size() <= spirv::kHeaderWords) {
    throw UserError({source.path}, "invalid SPIR-V: the file is cut short");
  }
  return {std::move(module)};
}

}  // namespace vkbench
