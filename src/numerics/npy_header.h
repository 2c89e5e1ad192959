#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.h"
#include "numerics/tensor.h"

namespace vkbench {

// What comes before the elements of a .npy file.
struct NpyHeader {
  DType type = DType::f32;
  bool is_raw = false;   // Bytes of that size, with no type: how ml_dtypes saves its own.
  bool swapped = false;  // The byte order is not this machine's.
  bool fortran_order = false;
  Shape shape;
};

// Takes the header off the front of `file`.
NpyHeader take_npy_header(std::string_view& file, const Location& where);

bool numpy_has(DType type);

// For row-major elements in this machine's byte order. A type that NumPy lacks goes by our name.
std::string npy_header_for(DType type, const Shape& shape);

}  // namespace vkbench
