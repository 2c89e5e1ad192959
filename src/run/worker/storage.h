#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "gpu/buffer.h"
#include "run/protocol.h"

namespace vkbench {

// A tensor or scratch buffer on the device: a ring of slots, each with a guard zone behind its
// data.
class Storage {
 public:
  enum class Role : std::uint8_t { input, output, absent, scratch, zeroed_scratch };

  Storage(const Device& device, std::string name, Layout layout, Role role, std::size_t slots);

  const std::string& name() const { return name_; }
  const Layout& layout() const { return layout_; }
  Role role() const { return role_; }
  std::size_t slots() const { return slots_; }

  Region all() const { return buffer_.all(); }
  Region slot(std::size_t index) const;
  Region data(std::size_t index) const { return slot(index).first(data_bytes_); }
  // The data and the rest of its last word, since the device fills only whole words.
  Region words(std::size_t index) const { return slot(index).first(align_up(data_bytes_, 4)); }
  // Of the first slot, which is the one that validation uses.
  Region guard() const;

 private:
  std::string name_;
  Layout layout_;
  Role role_;
  std::size_t slots_;
  std::uint64_t data_bytes_;
  Buffer buffer_;
};

// A problem's tensors on the device.
struct Workspace {
  Workspace(const Device& device, const Prepare& request);

  bool suits(const Prepare& request) const;

  std::vector<Tensor> tensors;
  std::optional<CacheMode> cache;
  std::size_t slots;
  std::deque<Storage> storages;  // In the order of `tensors`.
};

}  // namespace vkbench
