#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "numerics/tensor.h"

// An array in a .npy, .npz or safetensors file. Failures are UserErrors that name the file.
namespace vkbench {

struct TensorFile {
  std::filesystem::path path;
  std::string name;  // In a file of several arrays.
  // Whether the user gave the name. If not it is the tensor's, and a file's only array serves too.
  bool is_named = false;
};

// From FILE or FILE:NAME.
TensorFile tensor_file_for(const std::string& tensor, const std::string& text);

// The array, as the bytes of a .npy file. The rest of an archive isn't read.
std::string read_as_npy(const TensorFile& file);

// As decode_npy does.
void read_tensor_file(const TensorFile& file, const TensorView& into,
                      std::optional<DType> stands_for = {});

}  // namespace vkbench
