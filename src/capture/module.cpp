#include "capture/module.h"

#include "base/files.h"
#include "sweep/worker_process.h"

namespace vkbench::capture {
namespace {

recording::Needs needs_of(const Reflection& shader) {
  recording::Needs needs{.push_constant_bytes = shader.interface.push_constants.bytes,
                         .uses_addresses = shader.habits.uses_addresses};
  bool writes = needs.uses_addresses;
  for (const Binding& binding : shader.interface.bindings) {
    if (!binding.used) {
      continue;
    }
    const Slot slot{binding.set, binding.binding};
    const auto length = shader.array_lengths.find(slot);
    needs.uses.push_back({slot, binding.writable,
                          length != shader.array_lengths.end()
                              ? static_cast<std::uint32_t>(length->second)
                          : binding.is_array ? 0U
                                             : 1U});
    writes |= binding.writable;
    const auto is_address = [](const Member& member) {
      return member.type.kind == ScalarType::Kind::address;
    };
    if (is_address({.type = binding.element.value_or(ScalarType{})}) ||
        std::ranges::any_of(binding.block.members, is_address)) {
      needs.obstacle = "it takes device addresses from a buffer";
    }
  }
  needs.obstacle = writes ? needs.obstacle : "it writes nothing";
  return needs;
}

}  // namespace

Module examine(const recording::NewModule& given, const std::filesystem::path& scratch) {
  Module module{given.words};
  const std::string path = (scratch / "module.spv").string();
  try {
    write_file(path, given.words);
    module.reflection = ask_worker(Reflect{{.path = path, .entry = given.entry}, given.constants});
    module.needs = needs_of(module.reflection);
  } catch (const UserError& error) {
    const std::string message = error.what();
    module.needs.obstacle = message.starts_with(path) ? message.substr(path.size() + 2) : message;
  } catch (const WorkerLost& lost) {
    module.needs.obstacle = "the reading of its module " + lost.cause;
  }
  return module;
}

}  // namespace vkbench::capture
