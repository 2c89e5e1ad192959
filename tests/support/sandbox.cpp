#include "support/sandbox.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <random>

#include <sstream>
#include "base/files.h"
#include "base/text.h"

namespace vkbench::testing {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(VKBENCH_SOURCE_DIR) / relative; }

Sandbox::Sandbox()
    : folder_(fs::temp_directory_path() / fmt::format("vkbench-{:x}", std::random_device()())) {
  fs::create_directories(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path Sandbox::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(path(name).parent_path());
  write_file(path(name), bytes);
  return path(name);
}

std::string Sandbox::read(std::string_view name) const { return read_file(path(name), 1U << 30U); }

Outcome Sandbox::run(const std::string& command) const {
  const std::string script = fmt::format(
      "cd {} && export PATH={}:\"$PATH\" SOURCE={} VK_LOADER_DRIVERS_SELECT='*lvp*' "
      "XDG_DATA_DIRS={} VK_LAYER_PATH={} "
      "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "
      "{} && "
      "({}\n) >.out 2>.err </dev/null",
      shell_quoted(folder_.string()),
      shell_quoted(fs::path(VKBENCH_PROGRAM).parent_path().string()),
      shell_quoted(VKBENCH_SOURCE_DIR), shell_quoted(VKBENCH_TEST_DRIVER "/share"),
      shell_quoted(VKBENCH_LAYERS), VKBENCH_CHECK_SYNCHRONIZATION, command);
  const int status = std::system(script.c_str());
  Outcome outcome{WEXITSTATUS(status), read(".out"), read(".err")};
  EXPECT_THAT(outcome.err, ::testing::Not(::testing::ContainsRegex(
                               "Validation (Error|Warning|Performance)|VUID-|SYNC-HAZARD")))
      << command;
  return outcome;
}

Outcome Sandbox::follow(std::string_view page, const std::string& setup) const {
  Outcome last;
  std::istringstream lines(read_file(source_path(page), 1 << 20));
  for (std::string fence; std::getline(lines, fence) && !::testing::Test::HasFailure();) {
    std::string block;
    for (std::string line;
         fence.starts_with("```") && std::getline(lines, line) && line != "```";) {
      block += line + "\n";
    }
    if (fence == "```sh") {
      last = run(fmt::format("set -e\n{}\n{}", setup, block));
      const bool fails = block.find("# exits with 1") != std::string::npos;
      EXPECT_EQ(last.exit_code, fails ? 1 : 0) << block << last.out << last.err;
    } else if (fence == "```yaml") {
      EXPECT_THAT(last.out, ::testing::HasSubstr(block));
    }
  }
  return last;
}

}  // namespace vkbench::testing
