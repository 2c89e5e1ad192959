#include "shader/source_files.h"

#include <fmt/format.h>

#include <deque>
#include <regex>
#include <set>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace vkbench {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxFileBytes = 16 << 20;
constexpr std::size_t kMaxIncludeDepth = 64;
constexpr std::size_t kMaxIncludes = 4096;

// glslang ignores this pragma, which HLSL headers rely on.
bool has_pragma_once(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (trimmed(line).starts_with("#pragma once")) {
      return true;
    }
  }
  return false;
}

// How a prelude names the shader.
constexpr std::string_view kShaderItself = "(the shader)";

// Takes the #version line out of the text, and leaves a blank one.
std::string take_version(std::string& text) {
  static const std::regex version(R"((^|\n)[ \t]{0,80}(#[ \t]{0,80}version\b[^\n]{0,200}))");
  std::smatch found;
  if (!std::regex_search(text, found, version)) {
    return "";
  }
  std::string line = found.str(2);
  text.erase(found.position(2), line.size());
  return line;
}

class Includer : public shaderc::CompileOptions::IncluderInterface {
 public:
  explicit Includer(const ShaderSource& source)
      : shader_(source.path), directories_(source.include_directories) {}

  shaderc_include_result* GetInclude(const char* name, shaderc_include_type /*type*/,
                                     const char* including, std::size_t depth) override {
    Include& include = includes_.emplace_back();
    try {
      check_limits(depth);
      const fs::path path = name == kShaderItself ? shader_ : find(name, including);
      include.text = read_shader_text(path);
      if (name == kShaderItself) {
        take_version(include.text);
      }
      if (has_pragma_once(include.text) && !seen_once_.insert(fs::canonical(path)).second) {
        include.text.clear();
      }
      include.path = path.string();
    } catch (const std::runtime_error& error) {
      include.text = error.what();  // With no path, shaderc takes the text for an error.
    }
    include.result = {include.path.data(), include.path.size(), include.text.data(),
                      include.text.size(), nullptr};
    return &include.result;
  }

  void ReleaseInclude(shaderc_include_result* /*result*/) override {}

 private:
  struct Include {
    std::string path;
    std::string text;
    shaderc_include_result result{};
  };

  // Files with include guards may include each other, so only the depth tells an endless cycle.
  void check_limits(std::size_t depth) const {
    if (depth > kMaxIncludeDepth) {
      throw UserError(
          fmt::format("includes nest more than {} deep, as they do in a cycle", kMaxIncludeDepth));
    }
    if (includes_.size() > kMaxIncludes) {
      throw UserError(fmt::format("more than {} includes", kMaxIncludes));
    }
  }

  fs::path find(const std::string& name, const fs::path& including) const {
    std::vector<std::string> folders{including.parent_path().string()};
    folders.insert(folders.end(), directories_.begin(), directories_.end());
    for (const std::string& folder : folders) {
      if (fs::path path = fs::path(folder) / name; fs::is_regular_file(path)) {
        return path;
      }
    }
    throw UserError(fmt::format("cannot find '{}' beside this file or in an -I folder", name));
  }

  fs::path shader_;
  std::vector<std::string> directories_;
  std::deque<Include> includes_;
  std::set<fs::path> seen_once_;
};

}  // namespace

std::string read_shader_bytes(const fs::path& path) { return read_file(path, kMaxFileBytes); }

std::string read_shader_text(const fs::path& path) {
  const std::string text = read_shader_bytes(path);
  if (text.find('\0') != std::string::npos) {
    throw UserError({path.string()},
                    "not UTF-8 text; save source as UTF-8, and give SPIR-V the ending .spv");
  }
  return std::string(without_bom(text)) + '\n';  // glslang needs one behind a last directive.
}

std::unique_ptr<shaderc::CompileOptions::IncluderInterface> make_includer(
    const ShaderSource& source) {
  return std::make_unique<Includer>(source);
}

RootText root_text(const ShaderSource& source, const std::string& more) {
  std::string text = read_shader_text(source.path);
  if (source.prelude.empty() && more.empty()) {
    return {source.path, std::move(text)};
  }
  std::string prelude = source.prelude;
  std::string version = take_version(prelude);
  if (version.empty()) {
    version = take_version(text);
  }
  return {
      (fs::path(source.path).parent_path() / "(prelude)").string(),
      fmt::format("{}\n{}\n#line 1\n{}\n#include \"{}\"\n", version, more, prelude, kShaderItself)};
}

}  // namespace vkbench
