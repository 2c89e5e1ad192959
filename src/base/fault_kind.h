#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vkbench {

enum class FaultKind : std::uint8_t {
  // What the simulator finds. One may bring about those that follow it.
  divergent_barrier,
  out_of_range,
  misaligned,
  race,
  undefined_behavior,
  undefined_value,
  // What a variant leaves in its buffers.
  wrong_values,
  wrong_special,
  not_written,
  nmse_exceeded,
  property_failed,
  write_past_end,
  write_into_gap,
  input_changed,
  read_past_end,
  read_from_gap,
  read_before_write,
  repeats_differ,
  invalid_grid,
  // Of an `error`.
  build_error,
  crash,
  timeout,
  driver_failure,
  killed,
};

inline constexpr auto kFaultKindNames = std::to_array<std::string_view>({"divergent_barrier",
                                                                         "out_of_range",
                                                                         "misaligned",
                                                                         "race",
                                                                         "undefined_behavior",
                                                                         "undefined_value",
                                                                         "wrong_values",
                                                                         "wrong_special",
                                                                         "not_written",
                                                                         "nmse_exceeded",
                                                                         "property_failed",
                                                                         "write_past_end",
                                                                         "write_into_gap",
                                                                         "input_changed",
                                                                         "read_past_end",
                                                                         "read_from_gap",
                                                                         "read_before_write",
                                                                         "repeats_differ",
                                                                         "invalid_grid",
                                                                         "build_error",
                                                                         "crash",
                                                                         "timeout",
                                                                         "driver_failure",
                                                                         "killed"});

constexpr std::string_view name_of(FaultKind kind) {
  return kFaultKindNames.at(static_cast<std::size_t>(kind));
}

inline constexpr auto kSimulatorsKinds = static_cast<std::size_t>(FaultKind::wrong_values);

// Such a fault can hang a GPU or damage other memory.
constexpr bool endangers_device(FaultKind kind) {
  return kind <= FaultKind::misaligned || kind == FaultKind::invalid_grid;
}

}  // namespace vkbench
