#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "base/align.h"
#include "gpu/device.h"

namespace vkbench {

class Buffer;

struct Region {
  const Buffer* buffer = nullptr;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;

  Region first(std::uint64_t count) const { return {buffer, offset, count}; }
  Region from(std::uint64_t start) const { return {buffer, offset + start, bytes - start}; }
  std::uint64_t address() const;
};

// A buffer with an allocation of its own, usable in every way.
class Buffer {
 public:
  enum class Place : std::uint8_t { device, host };
  struct Handles;

  // Throws Unsupported where the memory can't be had.
  Buffer(const Device& device, std::uint64_t bytes, Place place = Place::device);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  Region all() const { return {this, 0, bytes_}; }
  std::uint64_t address() const { return address_; }       // 0 on a device without addresses.
  std::span<std::byte> mapped() const { return mapped_; }  // Of a host buffer.
  const Handles& handles() const { return *handles_; }

 private:
  std::unique_ptr<Handles> handles_;
  std::uint64_t bytes_;
  std::uint64_t address_ = 0;
  std::span<std::byte> mapped_;
};

inline std::uint64_t Region::address() const { return buffer->address() + offset; }

}  // namespace vkbench
