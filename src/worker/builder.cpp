#include "worker/builder.h"

#include <fmt/ranges.h>

#include "base/hash.h"
#include "base/text.h"
#include "launch/limits.h"
#include "worker/arguments.h"

namespace vkbench {

Shaders Builder::compile(const Launch& launch) {
  Shaders shaders;
  for (const Pass& pass : launch.passes) {
    const ShaderSource& source = pass.shader;
    shaders.push_back(shaders_.get(
        source, [source] { return std::make_shared<const Shader>(compile_shader(source)); }));
  }
  return shaders;
}

Pipelines Builder::build(const Launch& launch, const Shaders& shaders) {
  std::vector<const Interface*> interfaces;
  for (const auto& shader : shaders) {
    interfaces.push_back(&shader->interface);
  }
  check_names(launch.passes, interfaces);

  Pipelines pipelines;
  for (std::size_t index = 0; index < shaders.size(); ++index) {
    const Pass& pass = launch.passes[index];
    const auto& shader = shaders[index];
    const Specialization constants = specialize(shader->interface, pass);
    check_groups(device_.info().limits, pass.groups);
    const auto make = [this, shader, constants, size = pass.subgroup_size] {
      return std::make_shared<const Pipeline>(device_, shader, constants, size);
    };
    try {
      pipelines.push_back(pipelines_.get({shader, constants, pass.subgroup_size}, make));
    } catch (const CompileError& error) {
      throw UserError(pass.where, error.what());
    }
  }
  return pipelines;
}

void Builder::trim() {
  constexpr std::size_t kMostKept = 512;
  pipelines_.forget_if_over(kMostKept);
  shaders_.forget_if_over(kMostKept);
}

std::string compilers_of(const Shaders& shaders) {
  std::vector<std::string> names;
  for (const auto& shader : shaders) {
    add_once(names, shader->compiler);
  }
  return fmt::to_string(fmt::join(names, "; "));
}

std::string hash_of(const Shaders& shaders) {
  std::uint64_t hash = 0;
  for (const auto& shader : shaders) {
    hash = hash_bytes(std::as_bytes(std::span(shader->spirv)), hash);
  }
  return format_hash(hash);
}

}  // namespace vkbench
