#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/encoding.h"

namespace vkbench {

using Shape = std::vector<std::int64_t>;

// a * b + c, for sizes that a user chose. Throws a UserError where it overflows.
std::size_t checked_size(std::size_t a, std::size_t b, std::size_t c = 0);

std::size_t element_count(const Shape& shape);

// The coordinates of the element at a row-major position.
Shape coordinates_of(std::size_t position, const Shape& shape);

Shape row_major_strides(const Shape& shape);

// From the shape of the blocks' bytes.
Shape shape_of_values(Shape shape, const BlockType& type);

// A dense row-major tensor in someone else's memory.
struct TensorView {
  DType type = DType::f32;
  Shape shape;
  std::span<std::byte> bytes;
};

// Where a tensor's elements lie in its buffer.
struct Layout {
  Shape shape;
  Shape strides;  // In elements, none negative; empty for row-major.
  std::int64_t offset = 0;
  Shape view;  // The extents that `strides` refer to, with as many elements; empty for `shape`.

  // The extents that the strides refer to.
  const Shape& extents() const { return view.empty() ? shape : view; }
  bool is_dense() const;     // Row-major from the buffer's start, with no gaps.
  std::size_t span() const;  // The elements from the buffer's start to the tensor's last.
  // Whether some stride fails to step past all that the smaller ones span.
  bool may_overlap() const;
  bool operator==(const Layout&) const = default;
};

// Between a dense tensor and its places in a buffer, on all cores. The gaps are left alone.
// Where elements share a place, the last of them gets it.
void scatter(const Layout& layout, const Encoding& encoding, std::span<const std::byte> dense,
             std::span<std::byte> buffer);
void gather(const Layout& layout, const Encoding& encoding, std::span<const std::byte> buffer,
            std::span<std::byte> dense);

// Only f32 and bf16 subnormals count: those are the ones that a device may read as zero.
bool has_subnormals(DType type, std::span<const std::byte> elements);
void flush_subnormals(DType type, std::span<std::byte> elements);

}  // namespace vkbench
