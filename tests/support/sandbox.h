#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace vkbench::testing {

// A path in the checkout.
std::filesystem::path source_path(std::string_view relative);

struct Outcome {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// A folder of a test's own, removed with it.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::filesystem::path path(std::string_view name) const { return folder_ / name; }
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

  // Runs a shell command in the folder, with the built vkbench on the PATH and the checkout in
  // $SOURCE. It runs on lavapipe, since tests plant hangs and wild writes, and under the Vulkan
  // validation layer: any message from that fails the test.
  Outcome run(const std::string& command) const;

  // Runs each `sh` block of a page, behind `setup`, and gives the last outcome. A `yaml` block
  // shows what the command before it printed.
  Outcome follow(std::string_view page, const std::string& setup = "") const;

 private:
  std::filesystem::path folder_;
};

}  // namespace vkbench::testing
