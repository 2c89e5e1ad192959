#pragma once

#include "sim/decode/decoder.h"

namespace vkbench::sim {

// The texels behind the handle of an image or a texel buffer. Coordinates are i32.
class Texels {
 public:
  Texels(Decoder& decoder, Id handle);

  const Pointer& handle() const { return handle_; }
  const Scalars& extent() const { return extent_; }  // Of an image; empty for a buffer.

  Scalar is_inside(const Scalars& at) const;
  // Outside an image, to just past its end.
  Pointer pointer_to(const Scalars& at) const;
  // All four components, with zeros outside an image.
  Scalars read(const Scalars& at, ScalarType as) const;
  void write(const Scalars& at, const Scalars& values) const;

 private:
  Decoder& decoder_;
  Pointer handle_;
  TexelFormat format_;
  std::vector<Leaf> leaves_;
  Scalars extent_;
};

// The texels that its image operands add to an instruction's coordinates. `mask` is where those
// start.
Scalars texel_offset(Decoder& decoder, const Instruction& instruction, std::size_t mask);

// For OpImageSampleExplicitLod and OpImageGather.
Scalars sample(Decoder& decoder, const Instruction& instruction);

}  // namespace vkbench::sim
