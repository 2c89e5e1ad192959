#include "sim/run/findings.h"

#include <algorithm>
#include <filesystem>

#include "numerics/tensor.h"
#include "shader/source_map.h"

namespace vkbench::sim {
namespace {

// More would only follow from the first. It is for each kind, so that `allow` hides no other.
constexpr std::ptrdiff_t kMostOfAKind = 8;

void name_element(Location location, Finding& finding) {
  const Memory& memory = *location.memory;
  const auto size = static_cast<std::int64_t>(memory.element_size);
  const std::int64_t position =
      (location.offset < 0 ? location.offset - size + 1 : location.offset) / size;
  finding.tensor = memory.name;
  finding.shape = memory.shape;
  finding.count = memory.size / memory.element_size;
  finding.index =
      memory.holds(location.offset, 1) ? coordinates_of(position, memory.shape) : Shape{position};
  finding.trace->space = memory.space;
}

bool is_same_place(const Finding& a, const Finding& b) {
  const auto lines = [](const Finding& finding) {
    std::set<std::tuple<std::string, std::uint32_t, std::string>> all;
    for (const Trace::Event& event : finding.trace->events) {
      if (all.empty() || finding.kind == FaultKind::race) {
        all.emplace(event.line.file, event.line.number, event.line.text);
      }
    }
    return all;
  };
  return a.kind == b.kind && a.tensor == b.tensor && is_harmless(a) == is_harmless(b) &&
         lines(a) == lines(b);
}

}  // namespace

SourceLine line_of(const Program& program, const spirv::Instruction& instruction) {
  auto [file, number, text] = spirv::source_of(*program.module, instruction);
  // A path from the current folder can be clicked on. Any other would only be long.
  const std::filesystem::path path =
      std::filesystem::absolute(file.empty() ? program.target.file : file).lexically_normal();
  const std::filesystem::path nearby = path.lexically_proximate(std::filesystem::current_path());
  return {(*nearby.begin() == ".." ? path.filename() : nearby).string(), number, std::move(text)};
}

Finding* Findings::add(FaultKind kind, Cause cause, Location location,
                       std::initializer_list<Witness> witnesses) {
  const auto is_alike = [&](const Finding& other) {
    return other.kind == kind && is_harmless(other) == (cause == Cause::same_value);
  };
  if (!seen_
           .insert({cause, witnesses.begin()->instruction, std::prev(witnesses.end())->instruction})
           .second ||
      std::ranges::count_if(found_, is_alike) >= kMostOfAKind) {
    return nullptr;
  }
  Finding finding{.kind = kind, .trace = Trace{cause}};
  for (const auto& [action, instruction, invocation, workgroup] : witnesses) {
    finding.trace->events.push_back(
        {action, workgroup, invocation, line_of(program_, *instruction)});
  }
  if (location.memory != nullptr) {
    name_element(location, finding);
  }
  const bool is_known = std::ranges::any_of(
      found_, [&](const Finding& other) { return is_same_place(other, finding); });
  return is_known ? nullptr : &found_.emplace_back(std::move(finding));
}

}  // namespace vkbench::sim
