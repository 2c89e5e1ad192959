#pragma once

#include <filesystem>
#include <string_view>

#include "base/error.h"
#include "numerics/tensor.h"

// NumPy's .npy format. Failures are UserErrors that name the file and the cause.
namespace vkbench {

// Fills `into`, whose shape the file must have, rounding each value to its type. A finite value
// that would become infinite, or one that an integer tensor can't hold exactly, is an error. NumPy
// has no bf16, so for that 16-bit integers are taken as its bits. `stands_for` is the tensor's type
// where `into` holds it more precisely, as a reference does.
void read_npy(const std::filesystem::path& path, const TensorView& into,
              std::optional<DType> stands_for = {});
// The same for a file's contents.
void decode_npy(std::string_view file, const Location& where, const TensorView& into,
                std::optional<DType> stands_for = {});

// NumPy has no bf16, so that is written as f32, which holds it exactly.
void write_npy(const std::filesystem::path& path, const TensorView& tensor);

}  // namespace vkbench
