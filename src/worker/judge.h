#pragma once

#include <span>
#include <vector>

#include "protocol/messages.h"

// Holds the bytes that a run has left against a case, whatever has run it.
namespace vkbench {

// Elements that a run had no right to change.
struct Overwrite {
  FaultKind kind = FaultKind::write_past_end;
  const Tensor* tensor = nullptr;
  std::size_t count = 0;
  std::size_t first = 0;  // In elements from the buffer's start.
  long double first_value = 0;

  // Adds the elements of `got`, which starts `offset` bytes into its buffer, that aren't as `kept`.
  void add_changes(std::span<const std::byte> got, std::span<const std::byte> kept,
                   std::uint64_t offset);
};

struct Readback {
  explicit Readback(std::size_t tensors) : errors(tensors), failed(tensors), kept(tensors) {}

  std::vector<Errors> errors;                     // For each of the problem's tensors.
  std::vector<std::vector<std::uint8_t>> failed;  // Likewise, if asked for.
  std::vector<Overwrite> overwrites;
  std::uint64_t digest = 0;                  // Of the outputs.
  std::vector<std::vector<std::byte>> kept;  // Outputs that can be judged only when they are whole.
  std::vector<Finding> breaches;             // Of `max_nmse` and the properties.
  bool met_properties = false;

  Errors total() const;
  bool passed() const { return overwrites.empty() && breaches.empty() && total().failures == 0; }
};

// What to look at, beyond the guard zones.
struct Checks {
  bool values = false;
  bool digest = false;
  bool inputs = false;
  bool failed_elements = false;
  bool poison_is_unwritten = true;
};

class Judge {
 public:
  // `memory` holds the case.
  Judge(std::span<const Tensor> tensors, const Case& data, std::span<std::byte> memory)
      : tensors_(tensors), data_(data), memory_(memory) {}

  std::span<const Tensor> tensors() const { return tensors_; }

  struct Output {
    const Job& job;
    std::size_t tensor;
    std::uint32_t poison;  // The word that it was filled with.
    Checks checks;
  };
  // Elements of a dense output, from `offset` bytes on.
  void add(const Output& judged, std::uint64_t offset, std::span<const std::byte> elements,
           Readback& readback) const;
  // The whole buffer of a view, whose gaps must still hold that word.
  void add_view(const Output& output, std::vector<std::byte> buffer, std::uint32_t gaps,
                Readback& readback) const;

  // Once all of the outputs have been added.
  void finish(const Job& job, Checks checks, Readback& readback) const;

  // What an output's element should be, before it is rounded or clamped.
  double reference_at(std::size_t tensor, std::size_t position) const;

 private:
  void compare_values(const Output& judged, std::size_t first, std::span<const std::byte> elements,
                      Readback& readback) const;

  std::span<const Tensor> tensors_;
  const Case& data_;
  std::span<std::byte> memory_;
};

// The buffer of an input that is a view, with poison in its gaps.
std::vector<std::byte> buffer_of(const Tensor& view, std::span<const std::byte> elements,
                                 PoisonKind gaps);
std::vector<std::uint8_t> elements_of(const Tensor& tensor, std::span<const std::byte> buffer);

}  // namespace vkbench
