#pragma once

#include <filesystem>

#include "numerics/tensor.h"

// NumPy's .npy format. Failures are UserErrors that name the file and the cause.
namespace vkbench {

// Fills `into`, whose shape the file must have, rounding each value to its type.
void read_npy(const std::filesystem::path& path, const TensorView& into);

// NumPy has no bf16, so that is written as f32, which holds it exactly.
void write_npy(const std::filesystem::path& path, const TensorView& tensor);

}  // namespace vkbench
