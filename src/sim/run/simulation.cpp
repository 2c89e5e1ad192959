#include "sim/simulation.h"

#include <bit>

#include "numerics/formats.h"
#include "sim/run/sampling.h"

namespace vkbench::sim {
// What a pass may do to each buffer.
struct Usage {
  std::vector<bool> reads;
  std::vector<std::uint32_t> narrowest_store;  // 0 for none.
  std::vector<bool> swaps;                     // By compare-and-swap.
  bool has_atomics = false;
  bool may_wait = false;  // A loop reads what other workgroups may write.
};

namespace {

Usage usage_of(const Dispatch& pass, std::size_t buffers) {
  const Program& program = *pass.program;
  Usage usage{std::vector<bool>(buffers), std::vector<std::uint32_t>(buffers),
              std::vector<bool>(buffers)};
  // Such a loop ends on what it has read, and a plain sum into a buffer reads nothing.
  const bool has_loops = std::ranges::any_of(program.blocks, &Block::heads_loop);
  for (const Step& step : program.steps) {
    const Access* access = access_of(step);
    if (access == nullptr || (access->variable != kByAddress &&
                              program.variables[access->variable].space != MemorySpace::buffer)) {
      continue;
    }
    const auto* atomic = std::get_if<step::Atomic>(&step.action);
    usage.has_atomics |= atomic != nullptr;
    usage.may_wait |=
        has_loops && access->coherent && (atomic != nullptr ? atomic->is_read : !step.out.empty());
    const auto bound = access->variable == kByAddress
                           ? pass.buffers.end()
                           : pass.buffers.find(program.variables[access->variable].slot);
    for (std::size_t buffer = 0; buffer < buffers; ++buffer) {
      if (access->variable != kByAddress &&
          (bound == pass.buffers.end() || bound->second != buffer)) {
        continue;
      }
      usage.reads[buffer] = usage.reads[buffer] || !step.out.empty();
      usage.swaps[buffer] = usage.swaps[buffer] || (atomic != nullptr && atomic->compares);
      for (const Access::Part& part : access->parts) {
        std::uint32_t& narrowest = usage.narrowest_store[buffer];
        if (!std::holds_alternative<step::Load>(step.action)) {
          narrowest = narrowest == 0 ? part.bytes : std::min(narrowest, part.bytes);
        }
      }
    }
  }
  if (pass.indirect) {
    usage.reads[pass.indirect->buffer] = true;
  }
  return usage;
}

}  // namespace

std::uint64_t workgroups_in(std::span<const Dispatch> passes) {
  std::uint64_t count = 0;
  for (const Dispatch& pass : passes) {
    count += pass.indirect ? 0 : std::uint64_t{pass.groups[0]} * pass.groups[1] * pass.groups[2];
  }
  return count;
}

struct Simulation::State {
  std::span<const Dispatch> passes;
  std::vector<Usage> usages;
  Shared shared;
  std::vector<std::vector<std::byte>> fetched;

  bool fetch_state(std::size_t pass, const Effort& effort);
  bool read_counts(Dispatch& pass);
};

Simulation::Simulation(std::span<const Buffer> buffers, std::span<const Dispatch> passes)
    : state_(std::make_unique<State>()) {
  state_->passes = passes;
  state_->fetched.resize(buffers.size());
  for (const Dispatch& pass : passes) {
    state_->usages.push_back(usage_of(pass, buffers.size()));
  }
  for (const Buffer& buffer : buffers) {
    std::uint32_t cell = std::min(buffer.element_bytes, 4U);
    bool is_stored = false;
    for (const Usage& usage : state_->usages) {
      if (const std::uint32_t narrowest = usage.narrowest_store[&buffer - buffers.data()];
          narrowest > 0) {
        cell = std::min(narrowest, std::exchange(is_stored, true) ? cell : 4U);
      }
    }
    Memory& memory = state_->shared.buffers.emplace_back();
    memory.name = buffer.name;
    memory.shape = buffer.shape;
    memory.element_size = buffer.element_bytes;
    memory.size = buffer.bytes;
    memory.contents = buffer.contents;
    memory.cell_shift = std::countr_zero(cell);
    // Engines store half of a word by swapping it for one whose other half is as it was.
    memory.starts_defined =
        buffer.is_defined ||
        (buffer.given.empty() && std::ranges::any_of(state_->usages, [&](const Usage& usage) {
           return usage.swaps[&buffer - buffers.data()];
         }));
    memory.given = buffer.given;
    memory.is_absent = buffer.bytes == 0;
    memory.allowance = &state_->shared.allowance;
  }
}

Simulation::~Simulation() = default;

// Takes what a pass reads, and an earlier one has written only a part of, from elsewhere.
bool Simulation::State::fetch_state(std::size_t pass, const Effort& effort) {
  const bool is_safe = std::ranges::none_of(shared.findings, endangers_device, &Finding::kind);
  for (std::size_t buffer = 0; buffer < fetched.size(); ++buffer) {
    const auto stores = [&](const Usage& usage) { return usage.narrowest_store[buffer] > 0; };
    if (!usages[pass].reads[buffer] || std::none_of(usages.data(), &usages[pass], stores)) {
      continue;
    }
    if (!effort.state_before || !is_safe) {
      return false;
    }
    Memory& memory = shared.buffers[buffer];
    memory.contents = fetched[buffer] = effort.state_before(pass, buffer);
    memory.starts_defined = true;
    memory.given = {};
    memory.pages.clear();
  }
  return true;
}

// Makes an indirect dispatch a plain one, or adds a finding.
bool Simulation::State::read_counts(Dispatch& pass) {
  const auto [buffer, start] = std::exchange(pass.indirect, std::nullopt).value();
  Memory& memory = shared.buffers[buffer];
  Finding finding{.kind = FaultKind::invalid_grid, .tensor = memory.name};
  bool is_defined = true;
  for (std::uint64_t offset = start; finding.index.size() < pass.groups.size();
       offset += sizeof(std::uint32_t)) {
    const Memory::Page& page = memory.page_at(offset);
    is_defined &= page.origins.empty() || page.origins[memory.cell_at(offset)] == kDefined;
    finding.index.push_back(load_bits<std::uint32_t>(&page.bytes[offset % Memory::kPageBytes], 0));
  }
  if (is_defined && std::ranges::equal(finding.index, pass.groups, std::less_equal())) {
    std::ranges::transform(finding.index, pass.groups.begin(),
                           [](std::int64_t count) { return static_cast<std::uint32_t>(count); });
    return true;
  }
  finding.index.resize(is_defined ? finding.index.size() : 0);
  shared.findings.push_back(std::move(finding));
  return false;
}

Outcome Simulation::run(const Effort& effort) {
  auto& [passes, usages, shared, fetched] = *state_;
  shared.allowance = Allowance(effort.memory_bytes);
  const auto budget = effort.budget ? std::optional(*effort.budget / passes.size()) : std::nullopt;
  Outcome outcome;
  try {
    bool is_whole = true;
    for (std::size_t pass = 0; pass < passes.size() && outcome.shortfall.empty() &&
                               (is_whole || state_->fetch_state(pass, effort));
         ++pass) {
      for (std::size_t buffer = 0; buffer < fetched.size(); ++buffer) {
        shared.buffers[buffer].may_race = usages[pass].narrowest_store[buffer] > 0;
      }
      Dispatch dispatch = passes[pass];
      if (dispatch.indirect) {
        if (!state_->read_counts(dispatch)) {
          outcome.writes_are_final = false;
          break;
        }
        outcome.indirect_workgroups += workgroups_in({&dispatch, 1});
      }
      Machine machine(dispatch, shared);
      is_whole &= run_workgroups(machine, dispatch, usages[pass].may_wait, budget, effort, outcome);
      outcome.most_iterations = std::max(outcome.most_iterations, machine.most_iterations());
      outcome.writes_are_final = is_whole ? true
                                          : pass + 1 == passes.size() && outcome.writes_are_final &&
                                                !usages[pass].has_atomics;
    }
  } catch (const CannotSimulate& limit) {
    outcome.shortfall = limit.what();
  }
  outcome.writes_are_final &= outcome.shortfall.empty();
  outcome.findings = std::move(shared.findings);
  std::ranges::stable_sort(outcome.findings, {}, &Finding::kind);
  return outcome;
}

void Simulation::read_written(std::size_t buffer, const Reader& reader) const {
  const Memory& memory = state_->shared.buffers[buffer];
  for (std::size_t index = 0; index < memory.pages.size(); ++index) {
    const Memory::Page* page = memory.pages[index].get();
    const auto is_written = [&](std::size_t cell) {
      return cell < page->writes.size() &&
             (page->writes[cell].time > 0 ||
              (!page->atomics.empty() && page->atomics[cell].time > 0));
    };
    for (std::size_t first = 0, end = 0; page != nullptr && first < page->writes.size();
         first = ++end) {
      while (is_written(end)) {
        ++end;
      }
      if (const std::size_t offset = first << memory.cell_shift; end > first) {
        reader(index * Memory::kPageBytes + offset,
               std::span(page->bytes)
                   .first(std::min(end << memory.cell_shift, page->bytes.size()))
                   .subspan(offset));
      }
    }
  }
}

}  // namespace vkbench::sim
