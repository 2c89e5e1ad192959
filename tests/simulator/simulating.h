#pragma once

#include <numeric>

#include "shader/shader.h"
#include "sim/simulation.h"
#include "support/sandbox.h"

namespace vkbench::testing {

// A shader on the buffers and arguments that common.glsl describes.
class Simulating {
 public:
  explicit Simulating(const std::filesystem::path& path, std::uint32_t subgroup_size = 32)
      : shader_(compile_shader({.path = path,
                                .include_directories = {source_path("tests/simulator")},
                                .optimize = false})),
        module_(shader_.as_written),
        program_(sim::decode(module_, {path, {}, footprint_of(shader_, {}).size, subgroup_size})) {}

  sim::Outcome run(std::uint32_t groups = 4,
                   const sim::Effort& effort = {.seconds = 60, .memory_bytes = 1 << 30}) const {
    std::vector<std::uint32_t> counting(std::size_t{64} * groups);
    std::iota(counting.begin(), counting.end(), 0);
    const auto x = std::as_bytes(std::span(counting));
    const std::vector<std::int64_t> shape{std::ssize(counting)};
    const std::array<sim::Buffer, 3> buffers{{{"x", shape, 4, x.size(), x},
                                              {"y", shape, 4, x.size(), {}, false},
                                              {"z", shape, 4, x.size()}}};
    const std::array<std::uint64_t, 4> arguments{sim::address_of_buffer(0),
                                                 sim::address_of_buffer(1)};
    const auto pushed = std::as_bytes(std::span(arguments));
    const sim::Dispatch dispatch{&program_,
                                 {{{0, 0}, 0}, {{0, 1}, 1}, {{0, 2}, 2}},
                                 {pushed.begin(), pushed.end()},
                                 {groups, 1, 1}};
    return sim::Simulation(buffers, {&dispatch, 1}).run(effort);
  }

 private:
  Shader shader_;
  spirv::Module module_;
  sim::Program program_;
};

}  // namespace vkbench::testing
