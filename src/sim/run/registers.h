#pragma once

#include <algorithm>
#include <span>

#include "base/align.h"
#include "sim/program.h"

namespace vkbench::sim {

// Invocations of a workgroup, by their index and in order.
using Lane = std::uint16_t;
using Lanes = std::vector<Lane>;

inline bool is_dense(const Lanes& lanes) {
  return lanes.back() - lanes.front() + 1U == lanes.size();
}

// Each register holds one scalar for every invocation, side by side.
class Registers {
 public:
  explicit Registers(const Program& program)
      : pitch_(pitch_for(program)),
        words_((program.registers + kSpare) * pitch_),
        spare_(program.registers) {}

  static std::size_t pitch_for(const Program& program) {
    return align_up(program.target.invocations(), 16);
  }

  template <class Bits>
  Bits* values(Register of) {
    return reinterpret_cast<Bits*>(&words_[of.id * pitch_]);
  }
  void* at(Register of, std::size_t lane) {
    return values<std::uint32_t>(of) + (of.wide ? 2 * lane : lane);
  }

  std::uint64_t get(Register of, std::size_t lane) {
    return of.wide ? values<std::uint64_t>(of)[lane] : values<std::uint32_t>(of)[lane];
  }
  void set(Register of, std::size_t lane, std::uint64_t bits) {
    if (of.wide) {
      values<std::uint64_t>(of)[lane] = bits;
    } else {
      values<std::uint32_t>(of)[lane] = static_cast<std::uint32_t>(bits);
    }
  }

  // Calls `visit` with a zero of the type that the register's scalars have.
  static decltype(auto) with_bits(Register of, const auto& visit) {
    return of.wide ? visit(std::uint64_t{}) : visit(std::uint32_t{});
  }

  void fill(Register of, const Lanes& lanes, std::uint64_t bits) {
    with_bits(of, [&]<class Bits>(Bits) {
      Bits* const to = values<Bits>(of);
      if (is_dense(lanes)) {
        std::fill_n(to + lanes.front(), lanes.size(), static_cast<Bits>(bits));
        return;
      }
      for (const Lane lane : lanes) {
        to[lane] = static_cast<Bits>(bits);
      }
    });
  }

  void copy(Register from, Register to, const Lanes& lanes) {
    with_bits(to, [&]<class Bits>(Bits) {
      const Bits* const source = values<Bits>(from);
      Bits* const target = values<Bits>(to);
      if (is_dense(lanes)) {
        std::copy_n(source + lanes.front(), lanes.size(), target + lanes.front());
        return;
      }
      for (const Lane lane : lanes) {
        target[lane] = source[lane];
      }
    });
  }

  bool is_uniform(Register of, const Lanes& lanes) {
    return with_bits(of, [&]<class Bits>(Bits) {
      return !any_differs(values<Bits>(of), values<Bits>(of)[lanes.front()], lanes);
    });
  }

  template <class Bits>
  static bool any_differs(const Bits* values, Bits from, const Lanes& lanes) {
    if (values[lanes.back()] != from || !is_dense(lanes)) {
      return std::ranges::any_of(lanes, [&](Lane lane) { return values[lane] != from; });
    }
    Bits differences = 0;
    for (const Bits value : std::span(values + lanes.front(), lanes.size())) {
      differences |= value ^ from;
    }
    return differences != 0;
  }

  // One that no step names.
  Register spare(bool wide) const { return {spare_, wide}; }

 private:
  static constexpr std::size_t kSpare = 2;

  std::size_t pitch_;
  std::vector<std::uint32_t> words_;
  std::uint32_t spare_;
};

}  // namespace vkbench::sim
