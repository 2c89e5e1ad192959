#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace vkbench::tiles {

// Uninitialised memory for a temporary. Large blocks are kept for the next one when they are let
// go, because touching fresh pages can cost more than the statement that fills them.
class Scratch {
 public:
  explicit Scratch(std::size_t size);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::span<std::byte> bytes() const { return {block_.get(), size_}; }

 private:
  std::size_t size_;
  std::size_t capacity_;
  std::unique_ptr<std::byte[]> block_;
};

}  // namespace vkbench::tiles
