#pragma once

#include <memory>
#include <span>

#include "sim/program.h"

namespace vkbench::sim {

// Who touched a cell of memory, and when. A time of 0 stands for never.
struct Stamp {
  std::uint32_t time = 0;
  std::uint32_t step : 20 = 0;
  std::uint32_t invocation : 12 = 0;
};

// Says where an undefined value began: see Definedness.
using OriginId = std::uint32_t;
inline constexpr OriginId kDefined = 0;
inline constexpr OriginId kUnwritten = 1;

// Throws a CannotSimulate once more memory is taken than it was given.
class Allowance {
 public:
  explicit Allowance(std::uint64_t bytes = 0) : most_(bytes) {}
  void take(std::uint64_t bytes);
  void give_back(std::uint64_t bytes) { taken_ -= bytes; }
  std::uint64_t taken() const { return taken_; }

 private:
  std::uint64_t most_;
  std::uint64_t taken_ = 0;
};

// A variable's or a buffer's bytes, and the history of each cell of them. A page is copied from the
// first contents when it is first needed, so that a sample costs little however large the buffer.
struct Memory {
  static constexpr std::uint64_t kPageBytes = 4096;

  struct Page {
    std::vector<std::byte> bytes;
    std::vector<Stamp> writes;
    // These are empty until needed.
    std::vector<OriginId> origins;
    std::vector<Stamp> atomics;
    std::vector<std::array<Stamp, 2>> reads;
  };

  MemorySpace space = MemorySpace::buffer;
  std::string name;
  std::vector<std::int64_t> shape;
  std::uint64_t element_size = 1;
  std::uint64_t size = 0;
  std::span<const std::byte> contents;  // Empty for zeros.
  std::uint32_t cell_shift = 2;         // A cell is as small as any store.
  bool starts_defined = true;
  std::span<const std::byte> given;  // As in Buffer.
  bool is_absent = false;            // It has no bytes, and any access to it is let pass.
  bool may_race = false;             // The dispatch in hand has a store to it.
  Allowance* allowance = nullptr;
  std::vector<std::unique_ptr<Page>> pages;

  bool holds(std::uint64_t offset, std::uint64_t bytes) const {
    return offset < size && bytes <= size - offset;
  }
  // Then a load may go straight to the contents.
  bool is_untouched() const {
    return !may_race && pages.empty() && starts_defined && !contents.empty();
  }

  Page& page_at(std::uint64_t offset) {
    const std::uint64_t index = offset / kPageBytes;
    return index < pages.size() && pages[index] ? *pages[index] : add_page(index);
  }
  std::size_t cell_at(std::uint64_t offset) const { return offset % kPageBytes >> cell_shift; }

  // Gives one of a page's lists an entry for each cell.
  template <class Entry>
  std::vector<Entry>& in_use(const Page& page, std::vector<Entry>& list) const {
    if (list.empty()) {
      allowance->take(page.writes.size() * sizeof(Entry));
      list.resize(page.writes.size());
    }
    return list;
  }

  Cause cause_of_undefined() const { return given.empty() ? Cause::unwritten : Cause::gap; }

  // For the next workgroup's shared memory.
  void clear();

 private:
  Page& add_page(std::uint64_t index);
};

struct Location {
  const Memory* memory = nullptr;
  std::int64_t offset = 0;
};

}  // namespace vkbench::sim
