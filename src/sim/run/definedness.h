#pragma once

#include <unordered_map>

#include "sim/run/memory.h"
#include "sim/run/registers.h"

namespace vkbench::sim {

// Where an undefined value began.
struct Origin {
  Cause cause = Cause::unwritten;
  const spirv::Instruction* source = nullptr;
  Lane lane = 0;
  Location location;
};

// An origin for each invocation's scalar in each register. Most registers have none, and a flag for
// each spares them the work.
class Definedness {
 public:
  // `variables` has a memory for each of the program's.
  Definedness(const Program& program, std::span<Memory* const> variables);

  void begin_workgroup();

  bool has_undefined(Register in, const Lanes& lanes) const {
    return flags_[in.id] != 0 && Registers::any_differs(ids(in), kDefined, lanes);
  }
  // An unwritten variable's value begins at the step that reads it.
  OriginId read(Register in, Lane lane, const Step& step) {
    const OriginId id = flags_[in.id] != 0 ? ids(in)[lane] : kDefined;
    return id == kUnwritten ? begin_in_variable(in, lane, step) : id;
  }
  OriginId begin(const Origin& origin);
  const Origin& origin(OriginId id) const { return origins_[id]; }

  void define(Register out, const Lanes& lanes, bool masked) {
    if (flags_[out.id] != 0) {
      clear(out, lanes, masked);
    }
  }
  // Asks about every lane before it changes any.
  void assign(Register out, const Lanes& lanes, bool masked, const auto& origin_of) {
    OriginId any = kDefined;
    for (const Lane lane : lanes) {
      any |= pending_[lane] = origin_of(lane);
    }
    if (any == kDefined) {
      return define(out, lanes, masked);
    }
    OriginId* const to = flagged(out);
    for (const Lane lane : lanes) {
      to[lane] = pending_[lane];
    }
  }
  void set(Register out, Lane lane, OriginId id) {
    if (id != kDefined || flags_[out.id] != 0) {
      flagged(out)[lane] = id;
    }
  }
  void forget(Register out, const Lanes& lanes);

 private:
  OriginId* ids(Register of) const { return &ids_[of.id * pitch_]; }
  OriginId* flagged(Register out);
  void clear(Register out, const Lanes& lanes, bool masked);
  OriginId begin_in_variable(Register in, Lane lane, const Step& step);

  std::size_t invocations_;
  std::size_t pitch_;
  std::vector<std::uint8_t> flags_;
  std::unique_ptr<OriginId[]> ids_;  // Of a register without its flag, they mean nothing.
  std::vector<OriginId> pending_;
  std::map<std::uint32_t, const Memory*> locals_;  // By their first registers.
  std::vector<Origin> origins_;
  std::unordered_map<const spirv::Instruction*, OriginId> shared_origins_;
};

}  // namespace vkbench::sim
