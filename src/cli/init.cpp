#include <algorithm>
#include <filesystem>
#include <regex>

#include "base/files.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/init_spec.h"
#include "spec/names.h"
#include "sweep/worker_process.h"

namespace vkbench {
namespace {

constexpr std::uint64_t kMaxPreludeBytes = 512 << 10;  // The spec must hold it.

std::string find_shader(const std::string& name, const std::vector<std::string>& folders) {
  std::filesystem::path path = name;
  std::error_code ignored;
  for (const std::filesystem::path folder : folders) {
    if (!exists(path, ignored) && exists(folder / name, ignored)) {
      path = folder / name;
    }
  }
  return path.string();
}

std::string with_hint(const std::string& error) {
  if (error.find("entry point") != std::string::npos) {
    return error + "\nName the entry point with --entry NAME.";
  }
  const bool at_a_line = std::regex_search(error, std::regex(R"(:\d+: )"));
  return error + (at_a_line ? "\nIf it needs macros from its build, give them with -D NAME=VALUE, "
                              "or put the text that its host adds in a file for --prelude."
                            : "");
}

// Adds to the source what a host would, where the compiler says that it is missing.
Reflection reflect_in_worker(ShaderSource& source) try {
  return ask_worker(Reflect{source});
} catch (const UserError& error) {
  const std::string_view message = error.what();
  if (message.find("'#version 450'") != std::string_view::npos &&
      !source.prelude.starts_with("#version")) {
    source.prelude.insert(0, "#version 450\n");
  } else if (message.find("gl_WorkGroupSize") != std::string_view::npos && !source.local_size) {
    source.local_size = {1, 1, 1};
  } else {
    throw UserError(with_hint(error.what()));
  }
  return reflect_in_worker(source);
} catch (const WorkerLost& lost) {
  throw UserError({source.path}, "the shader compiler " + lost.cause);
}

}  // namespace

int init_command(Words words) {
  CommandLine line("vkbench init", "Prints a starter spec, from a shader's own interface.");
  ShaderSource source;
  std::vector<std::string> shaders;
  std::vector<std::string> defines;
  std::optional<std::string> like;
  std::optional<std::string> entry;
  std::optional<std::string> prelude;
  std::optional<std::string> language;
  line.positionals("SHADER", shaders, "A GLSL, .hlsl or .spv file");
  line.option("--like", "OP", like, "Extend this operation or spec, and guess the bindings");
  line.repeated("-I", "DIR", source.include_directories, "Look here for the shader and includes");
  line.repeated("-D", "NAME=VALUE", defines, "A macro that the shader needs");
  line.option("--entry", "NAME", entry, "The entry point; default main");
  line.option("--prelude", "FILE", prelude, "Text that the shader's host puts ahead of it");
  line.option("--language", "NAME", language, "glsl, hlsl or spirv, if the ending doesn't say");
  if (!line.parse(words)) {
    return kAllRight;
  }
  if (shaders.size() != 1) {
    throw UserError("init takes one shader, as in: vkbench init my.comp --like softmax");
  }
  for (const std::string& define : defines) {
    source.defines.push_back(define.find('=') == std::string::npos
                                 ? std::pair<std::string, std::string>(define, "1")
                                 : parse_pair("-D", define, "=", "NAME=VALUE"));
  }
  source.path = find_shader(shaders.front(), source.include_directories);
  source.entry = entry.value_or(source.entry);
  if (prelude) {
    source.prelude = trimmed(without_bom(read_file(*prelude, kMaxPreludeBytes)));
    source.include_directories.push_back(std::filesystem::path(*prelude).parent_path().string());
  }
  if (language) {
    spec::check_known(*language, kLanguages, "language", {});
    source.language =
        static_cast<Language>(std::ranges::find(kLanguages, *language) - kLanguages.begin());
  }
  const Reflection shader = reflect_in_worker(source);
  print(starter_spec(source, shader, shaders.front(), like));
  return kAllRight;
}

}  // namespace vkbench
