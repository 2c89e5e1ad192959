// The simulator and lavapipe, which share no code, must compute the same.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>
#include <fstream>

#include "numerics/tensor_file.h"
#include "random_program.h"
#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::uint32_t>;

constexpr std::size_t kInvocations = 256;

class Agreement : public ::testing::Test {
 protected:
  Agreement() { fs::copy(source_path("tests/agreement/spec.yaml"), box_.path("spec.yaml")); }

  // What k.comp leaves in y, on lavapipe and on the simulator.
  std::array<Words, 2> outputs(std::size_t rows = 1, int lanes = 8) const {
    std::array<Words, 2> both;
    for (Words& words : both) {
      words.resize(rows * kInvocations);
      const Outcome outcome = box_.run(fmt::format(
          "LP_NATIVE_VECTOR_WIDTH={} vkbench check spec.yaml --n {} -I "
          "\"$SOURCE/tests/simulator/sound\" --save out --csv rows.csv {}",
          32 * lanes, words.size(),
          &words == both.data() ? "--sanitize off" : fmt::format("--device sim{}", lanes)));
      EXPECT_EQ(read_results(box_.path("rows.csv")).at(0).fault_kind, FaultKind::wrong_values)
          << outcome.out << outcome.err;
      read_tensor_file({box_.path("out/y.npy")},
                       {DType::u32, {std::ssize(words)}, std::as_writable_bytes(std::span(words))});
    }
    return both;
  }

  void write_shader(const std::string& body, const std::string& extensions = "") const {
    box_.write("k.comp", fmt::format(R"(#version 450
#include "../common.glsl"
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
{}
uint mixed(uint word) {{ word *= 0x9e3779b1u; word ^= word >> 15; word *= 0x85ebca6bu; return word ^ word >> 13; }}
uint unsigned_product(uint a, uint b) {{ uint high, low; umulExtended(a, b, high, low); return high ^ low; }}
uint signed_product(int a, int b) {{ int high, low; imulExtended(a, b, high, low); return high ^ low; }}
void main() {{
  uint a = mixed(x[i] + 1), b = mixed(a), c = mixed(b), n = mixed(c) % 32, low, high;
  int p = int(a), q = int(b), exponent;
  float u = int(a % 64) - 32, v = int(b % 64) - 32, w = int(c % 64) - 32, part;
  float r = (a % 1999) / 1000.0 - 0.999, s = (b % 3500) / 1000.0 + 0.5;
{}
}})",
                                     extensions, body));
  }

  static std::vector<std::string> lines_of(const std::string& name) {
    std::vector<std::string> lines;
    std::ifstream file(source_path("tests/agreement/" + name));
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with('#')) {
        lines.push_back(line);
      }
    }
    return lines;
  }

  void expect_exact(const std::string& name, const std::string& extensions = "") const {
    const std::vector<std::string> lines = lines_of(name);
    std::string body;
    for (std::size_t row = 0; row < lines.size(); ++row) {
      body += fmt::format("y[{} + i] = {};\n", row * kInvocations, lines[row]);
    }
    write_shader(body, extensions);
    // With 16 lanes, lavapipe 26 crashes on the table.
    for (const int lanes : {4, 8}) {
      const auto [device, simulator] = outputs(lines.size(), lanes);
      for (std::size_t row = 0; row < lines.size(); ++row) {
        const auto part = [&](const Words& all) {
          return Words(&all[row * kInvocations], &all[row * kInvocations] + kInvocations);
        };
        EXPECT_EQ(part(simulator), part(device)) << lines[row] << ", with subgroups of " << lanes;
      }
    }
  }

  Sandbox box_;
};

TEST_F(Agreement, OnExactOperations) { expect_exact("exact.txt"); }

TEST_F(Agreement, OnNewerOperations) {
  if (box_.run("vkbench devices --features | grep 'yes shaderSubgroupRotateClustered'").exit_code !=
      0) {
    GTEST_SKIP() << "the toolchain or lavapipe is too old";
  }
  expect_exact("exact_newer.txt", R"(#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_EXT_integer_dot_product : require)");
}

TEST_F(Agreement, OnFunctionsOfFloats) {
  const std::vector<std::string> lines = lines_of("approximate.txt");
  std::string body;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    body += fmt::format("y[{} + i] = floatBitsToUint({});\n", row * kInvocations,
                        lines[row].substr(lines[row].find(' ')));
  }
  write_shader(body);
  const auto [device, simulator] = outputs(lines.size());
  for (std::size_t at = 0; at < device.size(); ++at) {
    const auto expected = std::bit_cast<float>(device[at]);
    const std::string& line = lines[at / kInvocations];
    ASSERT_NEAR(std::bit_cast<float>(simulator[at]), expected,
                std::stod(line) * std::max(1.0F, std::abs(expected)))
        << line;
  }
}

TEST_F(Agreement, OnEverySoundShader) {
  for (const auto& file : fs::directory_iterator(source_path("tests/simulator/sound"))) {
    fs::copy(file.path(), box_.path("k.comp"), fs::copy_options::overwrite_existing);
    const auto [device, simulator] = outputs();
    EXPECT_EQ(simulator, device) << file.path();
  }
}

TEST_F(Agreement, OnRandomPrograms) {
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    const RandomProgram program = random_program(seed);
    write_shader(program.body, program.functions);
    const auto [device, simulator] = outputs(1, 4 << seed % 3);
    ASSERT_EQ(simulator, device) << "seed " << seed << "\n" << box_.read("k.comp");
  }
}

}  // namespace
}  // namespace vkbench::testing
