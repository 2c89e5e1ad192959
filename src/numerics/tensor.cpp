#include "numerics/tensor.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>

#include "base/error.h"
#include "numerics/formats.h"
#include "numerics/parallel.h"
#include "numerics/vectorised.h"

namespace vkbench {
namespace {

constexpr std::size_t kGrain = 1 << 17;

// The same places, with axes of one element dropped and evenly spaced neighbours joined.
Layout simplified(const Layout& layout) {
  Layout simple{{1}, {1}, layout.offset};
  for (std::size_t axis = 0; axis < layout.extents().size(); ++axis) {
    const std::int64_t extent = layout.extents()[axis];
    if (layout.strides.empty() || extent == 1) {
      simple.shape.back() *= extent;
    } else if (simple.shape.back() == 1 || simple.strides.back() == extent * layout.strides[axis]) {
      simple.shape.back() *= extent;
      simple.strides.back() = layout.strides[axis];
    } else {
      simple.shape.push_back(extent);
      simple.strides.push_back(layout.strides[axis]);
    }
  }
  return simple;
}

// Calls copy(dense position, buffer position, buffer stride, count) for stretches of the last axis.
template <class Copy>
void for_each_stretch(const Layout& original, std::size_t grain, const Copy& copy) {
  const Layout layout = simplified(original);
  const std::size_t last = layout.shape.size() - 1;
  parallel_pieces(element_count(layout.shape), grain, [&](std::size_t begin, std::size_t end) {
    Shape at = coordinates_of(begin, layout.shape);
    while (begin < end) {
      std::int64_t place = layout.offset;
      for (std::size_t axis = 0; axis <= last; ++axis) {
        place += at[axis] * layout.strides[axis];
      }
      const std::size_t count = std::min<std::size_t>(end - begin, layout.shape[last] - at[last]);
      copy(begin, place, layout.strides[last], count);
      begin += count;
      at[last] = 0;
      for (std::size_t axis = last; axis-- > 0 && ++at[axis] == layout.shape[axis];) {
        at[axis] = 0;
      }
    }
  });
}

template <class Bits>
void copy_strided(const std::byte* from, std::size_t from_stride, std::byte* to,
                  std::size_t to_stride, std::size_t count) {
  if (from_stride == 1 && to_stride == 1) {
    std::memcpy(to, from, count * sizeof(Bits));
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    store_bits(to, i * to_stride, load_bits<Bits>(from, i * from_stride));
  }
}

// f32 and bf16 both have a sign and 8 bits of exponent on top.
template <class Bits>
Bits flushed(Bits bits) {
  constexpr int kTop = 8 * sizeof(Bits) - 1;
  constexpr Bits kSign = Bits{1} << kTop;
  constexpr Bits kExponent = Bits{0xff} << (kTop - 8);
  return (bits & kExponent) == 0 ? bits & kSign : bits;
}

template <class Visit>
void for_flushable_pieces(DType type, std::size_t bytes, const Visit& visit) {
  parallel_pieces(bytes / size_of(type), kGrain, [&](std::size_t begin, std::size_t end) {
    if (type == DType::f32) {
      visit(F32::Bits{}, begin, end - begin);
    } else if (type == DType::bf16) {
      visit(BF16::Bits{}, begin, end - begin);
    }
  });
}

}  // namespace

std::size_t checked_size(std::size_t a, std::size_t b, std::size_t c) {
  std::int64_t size = 0;
  if (__builtin_mul_overflow(a, b, &size) || __builtin_add_overflow(size, c, &size)) {
    throw UserError("a tensor's size does not fit 64 bits");
  }
  return size;
}

std::size_t element_count(const Shape& shape) {
  std::size_t count = 1;
  for (const std::int64_t extent : shape) {
    count = checked_size(count, extent);
  }
  return count;
}

Shape coordinates_of(std::size_t position, const Shape& shape) {
  Shape coordinates(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    coordinates[axis] = static_cast<std::int64_t>(position % shape[axis]);
    position /= shape[axis];
  }
  return coordinates;
}

Shape row_major_strides(const Shape& shape) {
  Shape strides(shape.size());
  std::size_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = static_cast<std::int64_t>(stride);
    stride = checked_size(stride, shape[axis]);
  }
  return strides;
}

Shape shape_of_values(Shape shape, const BlockType& type) {
  shape.back() = shape.back() / type.bytes * type.elements;
  return shape;
}

bool Layout::is_dense() const { return offset == 0 && simplified(*this).strides == Shape{1}; }

bool Layout::may_overlap() const {
  const Layout simple = simplified(*this);
  std::multimap<std::int64_t, std::int64_t> extents_by_stride;
  for (std::size_t axis = 0; axis < simple.shape.size(); ++axis) {
    extents_by_stride.emplace(simple.strides[axis], simple.shape[axis]);
  }
  std::int64_t spanned = 1;
  for (const auto& [stride, extent] : extents_by_stride) {
    if (stride < spanned) {
      return true;
    }
    spanned += (extent - 1) * stride;
  }
  return false;
}

std::size_t Layout::span() const {
  if (element_count(shape) == 0) {
    return 0;
  }
  const Shape steps = strides.empty() ? row_major_strides(extents()) : strides;
  std::size_t last = offset;
  for (std::size_t axis = 0; axis < extents().size(); ++axis) {
    last = checked_size(extents()[axis] - 1, steps[axis], last);
  }
  return checked_size(last, 1, 1);
}

void scatter(const Layout& layout, const Encoding& encoding, std::span<const std::byte> dense,
             std::span<std::byte> buffer) {
  with_format(encoding.type, [&]<class Format>(Format) {
    using Bits = typename Format::Bits;
    const std::size_t grain = layout.may_overlap() ? element_count(layout.shape) : kGrain;
    for_each_stretch(layout, grain,
                     [&](std::size_t at, std::size_t place, std::size_t stride, std::size_t count) {
                       copy_strided<Bits>(&dense[at * sizeof(Bits)], 1,
                                          &buffer[place * sizeof(Bits)], stride, count);
                     });
  });
}

void gather(const Layout& layout, const Encoding& encoding, std::span<const std::byte> buffer,
            std::span<std::byte> dense) {
  with_format(encoding.type, [&]<class Format>(Format) {
    using Bits = typename Format::Bits;
    for_each_stretch(layout, kGrain,
                     [&](std::size_t at, std::size_t place, std::size_t stride, std::size_t count) {
                       copy_strided<Bits>(&buffer[place * sizeof(Bits)], stride,
                                          &dense[at * sizeof(Bits)], 1, count);
                     });
  });
}

bool has_subnormals(DType type, std::span<const std::byte> elements) {
  std::atomic<bool> found = false;
  for_flushable_pieces(type, elements.size(),
                       [&]<class Bits>(Bits, std::size_t first, std::size_t count) {
                         const auto changed_bits = [=] {
                           Bits changed = 0;
                           for (std::size_t i = first; i < first + count; ++i) {
                             const Bits bits = load_bits<Bits>(elements.data(), i);
                             changed |= static_cast<Bits>(bits ^ flushed(bits));
                           }
                           return changed;
                         };
                         if (!found && vectorised(changed_bits) != 0) {
                           found = true;
                         }
                       });
  return found;
}

void flush_subnormals(DType type, std::span<std::byte> elements) {
  for_flushable_pieces(
      type, elements.size(), [&]<class Bits>(Bits, std::size_t first, std::size_t count) {
        std::byte* const piece = &elements[first * sizeof(Bits)];
        for_lanes(count,
                  [=](std::size_t i) { store_bits(piece, i, flushed(load_bits<Bits>(piece, i))); });
      });
}

}  // namespace vkbench
