#include "sim/run/definedness.h"

namespace vkbench::sim {

Definedness::Definedness(const Program& program, std::span<Memory* const> variables)
    : invocations_(program.target.invocations()),
      pitch_(Registers::pitch_for(program)),
      flags_(program.registers),
      ids_(std::make_unique_for_overwrite<OriginId[]>(program.registers * pitch_)),
      pending_(pitch_) {
  for (std::size_t index = 0; index < variables.size(); ++index) {
    if (const Register first = program.variables[index].first;
        program.variables[index].space == MemorySpace::local && first.id != kNoRegister) {
      locals_[first.id] = variables[index];
    }
  }
}

void Definedness::begin_workgroup() {
  std::ranges::fill(flags_, 0);
  origins_.resize(kUnwritten + 1);
  shared_origins_.clear();
}

OriginId Definedness::begin(const Origin& origin) {
  // Past this many, the values that begin at one step share an origin.
  constexpr std::size_t kMostOrigins = 1 << 18;
  const auto id = static_cast<OriginId>(origins_.size());
  if (id >= kMostOrigins) {
    if (const auto [shared, is_new] = shared_origins_.try_emplace(origin.source, id); !is_new) {
      return shared->second;
    }
  }
  origins_.push_back(origin);
  return id;
}

OriginId Definedness::begin_in_variable(Register in, Lane lane, const Step& step) {
  const auto& [first, variable] = *std::prev(locals_.upper_bound(in.id));
  return begin(
      {Cause::unwritten, step.source, lane, {variable, (in.id - first) / (in.wide ? 2 : 1)}});
}

OriginId* Definedness::flagged(Register out) {
  if (std::exchange(flags_[out.id], 1) == 0) {
    std::fill_n(ids(out), invocations_, kDefined);
  }
  return ids(out);
}

void Definedness::clear(Register out, const Lanes& lanes, bool masked) {
  if (!masked || lanes.size() == invocations_) {
    flags_[out.id] = 0;
  } else if (is_dense(lanes)) {
    std::fill_n(ids(out) + lanes.front(), lanes.size(), kDefined);
  } else {
    std::ranges::for_each(lanes, [to = ids(out)](Lane lane) { to[lane] = kDefined; });
  }
}

void Definedness::forget(Register out, const Lanes& lanes) {
  OriginId* const to = flagged(out);
  if (is_dense(lanes)) {
    std::fill_n(to + lanes.front(), lanes.size(), kUnwritten);
  } else {
    std::ranges::for_each(lanes, [to](Lane lane) { to[lane] = kUnwritten; });
  }
}

}  // namespace vkbench::sim
