#pragma once

#include <filesystem>
#include <string_view>

#include "base/error.h"
#include "numerics/tensor.h"

// NumPy's .npy format. Failures are UserErrors that name the file and the cause.
namespace vkbench {

// Fills `into`, whose shape the file must have, rounding each value to its type. A value that
// an integer tensor cannot hold exactly is an error.
void read_npy(const std::filesystem::path& path, const TensorView& into);

// The same for a file's contents.
void decode_npy(std::string_view file, const Location& where, const TensorView& into);

// NumPy has no bf16, so that is written as f32, which holds it exactly.
void write_npy(const std::filesystem::path& path, const TensorView& tensor);

}  // namespace vkbench
