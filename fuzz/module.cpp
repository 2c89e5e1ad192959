// The module reader on any words, and the simulator on any module that is valid.
#include <cstring>

#include "shader/passes.h"
#include "shader/reflect.h"
#include "shader/shader.h"
#include "sim/simulation.h"
#include "target.h"

namespace vkbench {
namespace {

void simulate(const spirv::Words& words, const spirv::Module& module) {
  const Footprint footprint = footprint_of({words}, {});
  const sim::Program program =
      sim::decode(module, {.workgroup_size = footprint.size, .subgroup_size = 8});
  constexpr std::uint64_t kBytes = 1024;
  const std::array<sim::Buffer, 2> buffers{
      {{"x", {kBytes / 4}, 4, kBytes}, {"y", {kBytes / 4}, 4, kBytes, {}, false}}};
  const sim::Dispatch dispatch{
      &program, {{{0, 0}, 0}, {{0, 1}, 1}, {{0, 2}, 0}}, std::vector<std::byte>(128), {2, 1, 1}};
  sim::Simulation(buffers, {&dispatch, 1}).run({.seconds = 0.02, .memory_bytes = 1 << 26});
}

}  // namespace

void fuzz(std::string_view input) try {
  spirv::Words words(input.size() / sizeof(std::uint32_t));
  if (words.size() <= spirv::kHeaderWords || input.substr(0, 4) != "\x03\x02\x23\x07") {
    return;
  }
  std::memcpy(words.data(), input.data(), std::span(words).size_bytes());
  const spirv::Module unchecked(words);
  spirv::validate(words);
  spirv::select_entry(words, "main");
  const spirv::Module module(words);
  reflect(module, module);
  simulate(words, module);
} catch (const spirv::ModuleError&) {
} catch (const CompileError&) {
} catch (const sim::CannotSimulate&) {
}

}  // namespace vkbench
