#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// What the simulator saw invocations do.
namespace vkbench {

enum class MemorySpace : std::uint8_t { local, shared, buffer, push_constants, constant };

// A line of a shader. Without line information, `file` is the module and `text` the instruction.
struct SourceLine {
  std::string file;
  std::uint32_t number = 0;
  std::string text;
};

struct Trace {
  enum class Cause : std::uint8_t {
    // Of a race.
    no_barrier,
    barrier_skips_memory,
    other_workgroup,
    not_coherent,
    same_value,
    // Of a stray access.
    before_start,
    past_end,
    wild_address,
    alignment,
    // Of an undefined value.
    unwritten,
    gap,
    inactive_lane,
    wide_shift,
    float_to_integer,
    negative_remainder,
    negative_base,
    bit_field,
    outside_image,
    undefined_operand,
    // Of undefined behaviour.
    division_by_zero,
    division_overflow,
    unreachable,
    partial_subgroup,
    wide_cluster,
    skipped_barrier,
  };

  enum class Action : std::uint8_t {
    reads,
    writes,
    updates,
    waits,
    turns_away,
    computes,
    stores,
    branches,
    indexes
  };

  struct Event {
    Action action = Action::reads;
    std::array<std::uint32_t, 3> workgroup{};
    std::uint32_t invocation = 0;  // Its gl_LocalInvocationIndex.
    SourceLine line;
  };

  Cause cause = Cause::no_barrier;
  MemorySpace space = MemorySpace::buffer;
  std::vector<Event> events;  // The earlier first.
};

}  // namespace vkbench
