#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <span>

#include "spec/variant.h"
#include "target.h"

namespace {

namespace fs = std::filesystem;

// The loader takes a path, so each input is written to a file.
struct Workspace {
  Workspace() {
    fs::create_directory(folder);
    options.include_directories.emplace_back(VKBENCH_SOURCE_DIR "/kernels");
    for (const auto& example : fs::directory_iterator(VKBENCH_SOURCE_DIR "/examples")) {
      options.include_directories.push_back(example.path());
    }
  }
  ~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  fs::path folder =
      fs::temp_directory_path() / ("vkbench-fuzz-" + std::to_string(std::random_device()()));
  vkbench::LoadOptions options;
};

// A spec names files, and a mutated one must not wander off into the rest of the machine.
bool may_name_outside_path(std::string_view input) {
  for (std::size_t at = 1; at + 1 < input.size(); ++at) {
    if (input[at] == '/' &&
        std::string_view(" \t\n\"'.:,[{").find(input[at - 1]) != std::string_view::npos &&
        std::string_view(" /").find(input[at + 1]) == std::string_view::npos) {
      return true;
    }
  }
  return false;
}

template <class Item>
std::span<const Item> first_few(const std::vector<Item>& items) {
  return std::span(items).first(std::min<std::size_t>(items.size(), 2));
}

}  // namespace

void vkbench::fuzz(std::string_view input) {
  static const Workspace workspace;
  if (may_name_outside_path(input)) {
    return;
  }
  const std::string path = (workspace.folder / "fuzz.yaml").string();
  std::ofstream(path, std::ios::binary) << input;
  accepted([&] {
    const DeviceFacts device{32, 1024, 32768, 1 << 27, true};
    const Spec spec = load_spec(path, workspace.options);
    accepted([&] { make_cases(spec, {}, device); });
    const std::vector<Problem> problems = make_problems(spec, {}, device);
    for (const Problem& problem : first_few(problems)) {
      const std::vector<Variant> variants = make_variants(spec, problem, {}, {});
      for (const Variant& variant : first_few(variants)) {
        make_launch(spec, problem, variant);
      }
    }
  });
}
