#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "launch/image.h"
#include "numerics/tensor.h"

namespace vkbench {

// An array that a kernel reads or writes, apart from any memory that holds it.
struct Tensor {
  enum class Role : std::uint8_t { input, output, scratch };

  std::string name;
  Layout layout;
  Encoding encoding;
  Role role = Role::input;
  bool present = true;     // An absent one reads as 0 and has no bytes.
  bool is_zeroed = false;  // Before each run, where others are poisoned.
  std::optional<ImageShape> image;

  bool is(Role wanted) const { return present && role == wanted; }
  // As statements index it. The layout of one in a block format is that of its bytes.
  Shape shape() const {
    return encoding.block ? shape_of_values(layout.shape, *encoding.block) : layout.shape;
  }
  // Of the elements alone, and from the buffer's start to the end of the last.
  std::size_t dense_bytes() const { return bytes_for(element_count(layout.shape)); }
  std::size_t buffer_bytes() const { return bytes_for(layout.span()); }

  bool operator==(const Tensor&) const = default;

 private:
  std::size_t bytes_for(std::size_t count) const { return present ? encoding.bytes_for(count) : 0; }
};

// Each once. A broadcast view has more elements than bytes to read.
inline std::uint64_t bytes_of(std::span<const Tensor> tensors) {
  std::uint64_t bytes = 0;
  for (const Tensor& tensor : tensors) {
    bytes += std::min(tensor.dense_bytes(), tensor.buffer_bytes());
  }
  return bytes;
}

}  // namespace vkbench
