#pragma once

#include <filesystem>
#include <string_view>

#include "base/error.h"
#include "numerics/tensor.h"

// NumPy's .npy format. Failures are UserErrors that name the file and the cause.
namespace vkbench {

// Fills `into` from a file's contents, rounding each value to its type. A finite value that would
// overflow, or one that an integer tensor can't hold exactly, is an error. NumPy has no bf16 or
// 8-bit floats, so for those, integers of the same size are taken as the bits. `stands_for` is the
// tensor's type where `into` holds it more precisely, as a reference does.
void decode_npy(std::string_view file, const Location& where, const TensorView& into,
                std::optional<DType> stands_for = {});

// The types that NumPy lacks are written as f32, which holds them exactly.
void write_npy(const std::filesystem::path& path, const TensorView& tensor);

}  // namespace vkbench
