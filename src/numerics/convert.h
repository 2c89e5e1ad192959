#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numerics/dtype.h"

// Between stored elements and doubles, vectorised, on the calling thread.
namespace vkbench {

void decode(DType type, const std::byte* elements, std::span<double> values);

// `length` neighbours from each of the positions in `starts`, one run after another.
void decode_runs(DType type, const std::byte* elements, std::span<const std::int64_t> starts,
                 std::size_t length, double* values);

// Rounds as round_to does.
void encode(DType type, std::span<const double> values, std::byte* elements);

}  // namespace vkbench
