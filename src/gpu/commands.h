#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "gpu/buffer.h"
#include "gpu/dispatch.h"

namespace vkbench {

// A command buffer that is recorded, submitted and waited for, again and again. Each submission
// sees all that earlier ones wrote, and the host sees all that it writes.
class Commands {
 public:
  explicit Commands(const Device& device);
  ~Commands();

  void fill(const Region& region, std::uint32_t word);  // Its offset and size are multiples of 4.
  void copy(const Region& from, const Region& to);      // As many bytes as `from` has.
  void initialize(Image image);                         // Gives it the one layout that it keeps.
  void clear(Image image);
  void copy(const Region& from, Image to);
  void copy(Image from, const Region& to);
  void dispatch(const Dispatch& dispatch, std::size_t slot);

  void barrier();
  // Between dispatches, as an engine would place it.
  void compute_barrier(bool before_indirect = false);

  // Time exactly what is recorded between them.
  void start_clock();
  void stop_clock();

  void submit();
  void wait();
  void run() {
    submit();
    wait();
  }
  double elapsed_microseconds() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vkbench
