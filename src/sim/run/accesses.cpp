// The machine's loads, stores and atomics, and the check that each stays in range.
#include <cstring>

#include "numerics/tensor.h"
#include "sim/run/machine.h"

namespace vkbench::sim {
namespace {

constexpr std::uint64_t kAccessCost = 16;
// The offset of a lane whose index is out of range. No memory holds it.
constexpr std::uint64_t kStray = std::uint64_t{1} << 62;

// Calls `visit` with a zero of the unsigned type of that size.
void with_bytes(std::uint32_t bytes, const auto& visit) {
  bytes == 4   ? visit(std::uint32_t{})
  : bytes == 2 ? visit(std::uint16_t{})
  : bytes == 1 ? visit(std::uint8_t{})
               : visit(std::uint64_t{});
}

template <class Stored>
using Held = std::conditional_t<sizeof(Stored) == 8, std::uint64_t, std::uint32_t>;

template <class Stored>
Stored read_bits(const std::byte* from) {
  Stored bits;
  std::memcpy(&bits, from, sizeof bits);
  return bits;
}

std::uint64_t extended(Registers& registers, Register index, bool is_signed, Lane lane) {
  const std::uint64_t bits = registers.get(index, lane);
  return is_signed && !index.wide ? static_cast<std::int32_t>(bits) : bits;
}

}  // namespace

void Machine::check_index(const Step& step, const Access& access, std::size_t which,
                          Action action) {
  const auto [stride, length, is_signed] = access.indices[which];
  for (std::size_t at = 0; at < lanes_.size(); ++at) {
    const std::uint64_t index = extended(registers_, step.in[which], is_signed, lanes_[at]);
    if (index < length || offsets_[at] == kStray) {
      continue;
    }
    const Memory& memory = *variables_[access.variable];
    const auto signed_index = static_cast<std::int64_t>(index);
    const std::int64_t rest =
        static_cast<std::int64_t>(std::exchange(offsets_[at], kStray) - index * stride);
    Finding* finding = findings_.add(
        FaultKind::out_of_range, signed_index < 0 ? Cause::before_start : Cause::past_end,
        {&memory, memory.holds(rest, 1) ? rest : 0}, {witness(action, step.source, lanes_[at])});
    if (finding != nullptr) {
      // The index goes in its own place among the variable's, or behind them for a member's.
      const Shape strides = row_major_strides(memory.shape);
      const auto axis = static_cast<std::size_t>(
          std::ranges::find(strides, stride,
                            [&](std::int64_t each) {
                              return each * static_cast<std::int64_t>(memory.element_size);
                            }) -
          strides.begin());
      finding->index.resize(std::max(axis + 1, strides.size()));
      finding->index[axis] = signed_index;
      finding->count = length;
    }
  }
}

void Machine::resolve_addresses(const Step& step, const Access& access, Action action) {
  for (std::size_t at = 0; at < lanes_.size(); ++at) {
    const std::uint64_t address = offsets_[at];
    const std::uint64_t nearest = (address + kAddressSpacing / 2) / kAddressSpacing - 1;
    const bool is_wild = nearest >= shared_.buffers.size();
    targets_[at] = is_wild ? &nowhere_ : &shared_.buffers[nearest];
    offsets_[at] = address - address_of_buffer(nearest);
    if (is_wild) {
      findings_.add(FaultKind::out_of_range, Cause::wild_address, {},
                    {witness(action, step.source, lanes_[at])});
    } else if (address % access.alignment != 0) {
      if (Finding* finding = findings_.add(FaultKind::misaligned, Cause::alignment,
                                           {targets_[at], static_cast<std::int64_t>(offsets_[at])},
                                           {witness(action, step.source, lanes_[at])})) {
        finding->position = offsets_[at];
        finding->count = access.alignment;
      }
    }
  }
}

void Machine::spread(const Access& access) {
  std::fill_n(offsets_.begin(), lanes_.size(), offsets_[0]);
  std::fill_n(targets_.begin(), lanes_.size(),
              access.variable == kByAddress ? nullptr : variables_[access.variable]);
}

// Fills in `offsets_` and `targets_`. Where all lanes go to one place that is in range, it gives
// true and fills in only the first offset.
bool Machine::locate(const Step& step, const Access& access, Action action) {
  offsets_[0] = access.offset;
  bool is_simple = access.variable != kByAddress;
  for (std::size_t which = 0; which < access.indices.size(); ++which) {
    const auto [stride, length, is_signed] = access.indices[which];
    require_defined(step.in[which], Action::indexes, step);
    const std::uint64_t index = extended(registers_, step.in[which], is_signed, lanes_.front());
    is_simple = is_simple && (length == 0 || index < length) &&
                registers_.is_uniform(step.in[which], lanes_);
    offsets_[0] += index * stride;
  }
  if (is_simple && variables_[access.variable]->holds(offsets_[0], access.extent) &&
      access.is_in_window(offsets_[0])) {
    return true;
  }

  offsets_[0] = access.offset;
  spread(access);
  const std::size_t count = lanes_.size();
  work_ += count * kAccessCost / 4;
  bool has_stray_index = false;
  for (std::size_t which = 0; which < access.indices.size(); ++which) {
    const Access::Index index = access.indices[which];
    std::uint64_t largest = 0;
    for (std::size_t at = 0; at < count; ++at) {
      const std::uint64_t value = extended(registers_, step.in[which], index.is_signed, lanes_[at]);
      offsets_[at] += value * index.stride;
      largest = std::max(largest, value);
    }
    has_stray_index |= index.length > 0 && largest >= index.length;
  }
  for (std::size_t which = 0; has_stray_index && which < access.indices.size(); ++which) {
    if (access.indices[which].length > 0) {
      check_index(step, access, which, action);
    }
  }
  if (access.variable == kByAddress) {
    resolve_addresses(step, access, action);
  }
  for (std::size_t at = 0; at < count; ++at) {
    const Memory& memory = *targets_[at];
    const std::uint64_t offset = offsets_[at];
    if ((memory.holds(offset, access.extent) && access.is_in_window(offset)) || offset == kStray ||
        memory.is_absent) {
      continue;
    }
    if (!access.window.is_all()) {
      offsets_[at] = kStray;
    }
    if (!access.may_stray) {
      const auto place = static_cast<std::int64_t>(offset);
      const auto end = static_cast<std::int64_t>(std::min(memory.size, access.window.end));
      const bool is_before = place < static_cast<std::int64_t>(access.window.first);
      findings_.add(FaultKind::out_of_range, is_before ? Cause::before_start : Cause::past_end,
                    {&memory, is_before ? place : std::max(place, end)},
                    {witness(action, step.source, lanes_[at])});
    }
  }
  return false;
}

// Visits the cells of one lane's part of an access, if it is in range.
template <class Visit>
[[gnu::always_inline]] inline void Machine::for_cells(const Step& step, std::size_t at,
                                                      Access::Part part, const Visit& visit) {
  Memory& memory = *targets_[at];
  const std::uint64_t offset = offsets_[at] + part.offset;
  // Only a misaligned scalar can straddle two pages.
  if (!memory.holds(offset, part.bytes) ||
      offset % Memory::kPageBytes + part.bytes > Memory::kPageBytes) {
    return;
  }
  const Stamp stamp{ordering_.now(),
                    static_cast<std::uint32_t>(&step - program_.steps.data()) & (kMostSteps - 1),
                    lanes_[at] & (kMostInvocations - 1)};
  Touch touch{memory, memory.page_at(offset), offset, memory.cell_at(offset), stamp};
  std::byte* const bytes = &touch.page.bytes[offset % Memory::kPageBytes];
  for (const std::size_t last = memory.cell_at(offset + part.bytes - 1); touch.cell <= last;
       ++touch.cell) {
    visit(touch, bytes);
  }
}

template <class Stored>
void Machine::load_part(const Step& step, Access::Part part, Register out) {
  auto* const values = registers_.values<Held<Stored>>(out);
  OriginId any = kDefined;
  for (std::size_t at = 0; at < lanes_.size(); ++at) {
    const Lane lane = lanes_[at];
    const Memory& memory = *targets_[at];
    Stored value = 0;
    OriginId origin = kDefined;
    if (!memory.is_untouched()) {
      for_cells(step, at, part, [&](const Touch& touch, const std::byte* bytes) {
        value = read_bits<Stored>(bytes);
        origin = std::max(origin,
                          touch.page.origins.empty() ? kDefined : touch.page.origins[touch.cell]);
        if (memory.may_race) {
          races_.read(touch);
        }
      });
    } else if (memory.holds(offsets_[at] + part.offset, sizeof value)) {
      value = read_bits<Stored>(&memory.contents[offsets_[at] + part.offset]);
    }
    if (origin == kUnwritten) {
      origin =
          definedness_.begin({memory.cause_of_undefined(),
                              step.source,
                              lane,
                              {&memory, static_cast<std::int64_t>(offsets_[at] + part.offset)}});
    }
    values[lane] = value;
    any |= origins_[lane] = origin;
  }
  if (any == kDefined) {
    definedness_.define(out, lanes_, step.masked);
  } else {
    definedness_.assign(out, lanes_, step.masked, [&](Lane lane) { return origins_[lane]; });
  }
}

template <class Stored>
void Machine::store_part(const Step& step, Access::Part part, Register in) {
  const auto* const values = registers_.values<Held<Stored>>(in);
  for (std::size_t at = 0; at < lanes_.size(); ++at) {
    const auto value = static_cast<Stored>(values[lanes_[at]]);
    const OriginId origin = targets_[at]->space == MemorySpace::shared
                                ? definedness_.read(in, lanes_[at], step)
                                : kDefined;
    std::byte* to = nullptr;
    for_cells(step, at, part, [&](const Touch& touch, std::byte* bytes) {
      races_.write(touch, read_bits<Stored>(to = bytes) == value);
      if (origin != kDefined || !touch.page.origins.empty()) {
        touch.memory.in_use(touch.page, touch.page.origins)[touch.cell] = origin;
      }
    });
    if (to != nullptr) {
      std::memcpy(to, &value, sizeof value);
    }
  }
}

// The register behind one lane's part of an access to a local variable.
std::optional<Register> Machine::local_at(const Access& access, std::size_t at,
                                          std::size_t part) const {
  const Variable& variable = program_.variables[access.variable];
  const std::uint64_t index = offsets_[at] + access.parts[part].offset;
  return index < variable.size ? std::optional(Register{
                                     static_cast<std::uint32_t>(
                                         variable.first.id + index * (variable.first.wide ? 2 : 1)),
                                     variable.first.wide})
                               : std::nullopt;
}

void Machine::execute(const Step& step, const step::Load& action) {
  const bool is_uniform = locate(step, action, Action::reads);
  const Memory& first = action.variable == kByAddress ? nowhere_ : *variables_[action.variable];
  const bool is_local = first.space == MemorySpace::local;
  const bool is_cheap = is_uniform && (is_local || first.is_untouched());
  if (is_uniform && !is_cheap) {
    spread(action);
  }
  work_ += action.parts.size() * lanes_.size() *
           (is_cheap         ? 1
            : first.may_race ? 2 * kAccessCost
                             : kAccessCost / 2);
  for (std::size_t part = 0; part < action.parts.size(); ++part) {
    const Register out = step.out[part];
    if (is_cheap && is_local) {
      copy(step, local_at(action, 0, part).value(), out, step.masked);
    } else if (is_cheap) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &first.contents[offsets_[0] + action.parts[part].offset],
                  action.parts[part].bytes);
      registers_.fill(out, lanes_, bits);
      definedness_.define(out, lanes_, step.masked);
    } else if (is_local) {
      std::size_t at = 0;
      definedness_.assign(out, lanes_, step.masked, [&](Lane lane) {
        const std::optional<Register> from = local_at(action, at++, part);
        registers_.set(out, lane, from ? registers_.get(*from, lane) : 0);
        return from ? definedness_.read(*from, lane, step) : kDefined;
      });
    } else {
      with_bytes(action.parts[part].bytes,
                 [&]<class Stored>(Stored) { load_part<Stored>(step, action.parts[part], out); });
    }
  }
}

void Machine::execute(const Step& step, const step::Store& action) {
  bool is_uniform = locate(step, action, Action::writes);
  const MemorySpace space = action.variable == kByAddress
                                ? MemorySpace::buffer
                                : program_.variables[action.variable].space;
  const bool is_local = space == MemorySpace::local;
  if (is_uniform && (!is_local || !on_detour_.empty())) {
    spread(action);
    is_uniform = false;
  }
  work_ += action.parts.size() * lanes_.size() * (is_uniform ? 1 : 2 * kAccessCost);
  buffer_stores_ += space == MemorySpace::buffer ? 1 : 0;
  for (std::size_t part = 0; part < action.parts.size(); ++part) {
    const Register in = step.in[action.indices.size() + part];
    if (space == MemorySpace::buffer) {
      require_defined(in, Action::stores, step);
    }
    if (!is_local) {
      with_bytes(action.parts[part].bytes,
                 [&]<class Stored>(Stored) { store_part<Stored>(step, action.parts[part], in); });
    } else if (is_uniform) {
      copy(step, in, local_at(action, 0, part).value(), true);
    }
    for (std::size_t at = 0; is_local && !is_uniform && at < lanes_.size(); ++at) {
      if (const std::optional<Register> to = local_at(action, at, part)) {
        registers_.set(*to, lanes_[at], registers_.get(in, lanes_[at]));
        definedness_.set(
            *to, lanes_[at],
            std::max(definedness_.read(in, lanes_[at], step), steered_by_[lanes_[at]]));
      }
    }
  }
}

void Machine::execute(const Step& step, const step::Atomic& action) {
  const bool writes = action.kernel != nullptr;
  if (locate(step, action, writes ? Action::updates : Action::reads)) {
    spread(action);
  }
  work_ += lanes_.size() * 8 * kAccessCost;
  buffer_stores_ += writes && targets_[0]->space == MemorySpace::buffer ? 1 : 0;
  ordering_.fence(lanes_, action.semantics);
  const std::span<const Register> operands = std::span(step.in).subspan(action.indices.size());
  const Access::Part part = action.parts[0];
  std::size_t at = 0;
  definedness_.assign(step.out[0], lanes_, step.masked, [&](Lane lane) {
    const Location location{targets_[at], static_cast<std::int64_t>(offsets_[at])};
    OriginId old_origin = kDefined;
    OriginId given = kDefined;
    for (const Register operand : operands) {
      given = std::max(given, definedness_.read(operand, lane, step));
    }
    std::byte* place = nullptr;
    for_cells(step, at++, part, [&](const Touch& touch, std::byte* bytes) {
      place = bytes;
      races_.atomic(touch, writes);
      OriginId& origin = touch.memory.in_use(touch.page, touch.page.origins)[touch.cell];
      old_origin =
          origin == kUnwritten
              ? definedness_.begin({touch.memory.cause_of_undefined(), step.source, lane, location})
              : std::max(origin, old_origin);
      origin = !writes ? origin : action.replaces ? given : std::max(given, old_origin);
      if (writes && origin != kDefined && touch.memory.space == MemorySpace::buffer) {
        report_use(std::exchange(origin, kDefined), Action::stores, step.source, lane);
      }
    });
    std::uint64_t old = 0;
    if (place != nullptr) {
      std::memcpy(&old, place, part.bytes);
      ordering_.acquire(location, lane);
    }
    if (place != nullptr && writes) {
      std::uint64_t updated = 0;
      action.kernel(&updated, &old, registers_.at(operands.front(), lane),
                    registers_.at(operands.back(), lane), 1);
      std::memcpy(place, &updated, part.bytes);
      ordering_.release(location, lane);
    }
    registers_.set(step.out[0], lane, old);
    return old_origin;
  });
}

void Machine::execute(const Step& step, const step::Size& action) {
  registers_.fill(step.out[0], lanes_, variables_[action.variable]->size);
  definedness_.define(step.out[0], lanes_, step.masked);
}

}  // namespace vkbench::sim
