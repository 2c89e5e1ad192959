#pragma once

#include <memory>

#include "gpu/device.h"
#include "launch/interface.h"

namespace vkbench {

class Images;

struct Image {
  const Images* ring = nullptr;
  std::size_t slot = 0;
};

// A ring of like images in one allocation, for every use that their format has. They start as
// zeros.
class Images {
 public:
  struct Handles;

  // Throws Unsupported where the device lacks the memory, the size, or the format for that kind.
  Images(const Device& device, const ImageShape& shape, const TexelFormat& format,
         Binding::Kind kind, std::size_t count);
  Images(const Images&) = delete;
  Images& operator=(const Images&) = delete;
  ~Images();

  Image at(std::size_t slot) const { return {this, slot % count_}; }
  const ImageShape& shape() const { return shape_; }
  const TexelFormat& format() const { return format_; }
  const Handles& handles() const { return *handles_; }

 private:
  ImageShape shape_;
  TexelFormat format_;
  std::size_t count_;
  std::unique_ptr<Handles> handles_;
};

}  // namespace vkbench
