#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/images.h"
#include "protocol/messages.h"

namespace vkbench {

// A tensor's memory on the device: a ring of slots, each with a guard zone behind its data.
class Resource {
 public:
  Resource(const Device& device, Tensor tensor, std::size_t slots);

  const Tensor& tensor() const { return tensor_; }
  const std::string& name() const { return tensor_.name; }
  bool is(Tensor::Role role) const { return tensor_.is(role); }
  std::size_t slots() const { return slots_; }

  Region all() const { return buffer_.all(); }
  Region slot(std::size_t index) const;
  Region data(std::size_t index) const { return slot(index).first(data_bytes_); }
  // The data and the rest of its last word, since the device fills only whole words.
  Region words(std::size_t index) const { return slot(index).first(align_up(data_bytes_, 4)); }
  // Of the first slot, which is the one that validation uses.
  Region guard() const;

  // The same ring for the shaders that bind it as an image, made when it is first asked for. The
  // first slot of the buffer is what the host reads and writes, so runs copy to and from that.
  const Images& images(const Binding& binding, const Location& where) const;
  const std::deque<Images>& images() const { return images_; }

 private:
  const Device& device_;
  Tensor tensor_;
  std::size_t slots_;
  std::uint64_t data_bytes_;
  Buffer buffer_;
  mutable std::deque<Images> images_;
};

// A problem's tensors on the device.
struct Workspace {
  Workspace(const Device& device, const Prepare& request);

  bool suits(const Prepare& request) const {
    return cache == request.cache && bytes_moved == request.bytes_moved &&
           tensors == request.tensors;
  }

  std::vector<Tensor> tensors;
  std::optional<CacheMode> cache;
  std::uint64_t bytes_moved;
  std::size_t slots;
  std::deque<Resource> resources;  // In the order of `tensors`.
};

}  // namespace vkbench
