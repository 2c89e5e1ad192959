#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.h"
#include "numerics/tensor.h"

namespace vkbench {

// What comes before the elements of a .npy file.
struct NpyHeader {
  char kind = 'f';  // f, i, u or b
  std::size_t element_bytes = 4;
  bool swapped = false;  // The byte order is not this machine's.
  bool fortran_order = false;
  Shape shape;
  bool holds_bf16 = false;  // As integers. No file says so: the reader decides.
};

// Takes the header off the front of `file`.
NpyHeader take_npy_header(std::string_view& file, const Location& where);

// For row-major elements in this machine's byte order.
std::string npy_header_for(DType type, const Shape& shape);

}  // namespace vkbench
