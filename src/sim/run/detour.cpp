#include "sim/run/detour.h"

#include <set>
#include <span>

namespace vkbench::sim {
namespace {

bool only_computes(const Program& program, const Step& step) {
  if (const auto* store = std::get_if<step::Store>(&step.action)) {
    return store->variable != kByAddress &&
           program.variables[store->variable].space == MemorySpace::local;
  }
  return std::visit(
      []<class Action>(const Action&) {
        return std::is_same_v<Action, step::Compute> || std::is_same_v<Action, step::Undefine> ||
               std::is_same_v<Action, step::Forbid> || std::is_same_v<Action, step::Forget> ||
               std::is_same_v<Action, step::Load> || std::is_same_v<Action, step::Size>;
      },
      step.action);
}

}  // namespace

std::optional<Detour> detour_from(const Program& program, BlockId branch) {
  Detour detour;
  std::set<BlockId> ahead{branch};
  for (BlockId at = branch; at == branch || ahead.size() > 1; at = *ahead.begin()) {
    const Block& block = program.blocks[at];
    ahead.erase(at);
    for (const Step& step : std::span(program.steps)
                                .subspan(block.begin, at == branch ? 0 : block.end - block.begin)) {
      if (!only_computes(program, step)) {
        return std::nullopt;
      }
      detour.results.insert(detour.results.end(), step.out.begin(),
                            step.masked ? step.out.end() : step.out.begin());
    }
    std::vector<BlockId> targets{block.otherwise};
    for (const auto& [condition, target] : block.branches) {
      targets.push_back(target);
    }
    for (const BlockId target : targets) {
      if (target <= branch) {
        return std::nullopt;
      }
      if (target > at) {
        ahead.insert(target);
      }
    }
    if (ahead.empty()) {
      return std::nullopt;
    }
  }
  detour.end = *ahead.begin();
  return detour.end == kEnd ? std::nullopt : std::optional(std::move(detour));
}

}  // namespace vkbench::sim
