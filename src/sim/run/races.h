#pragma once

#include "sim/run/ordering.h"

namespace vkbench::sim {

// One invocation's access to one cell.
struct Touch {
  Memory& memory;
  Memory::Page& page;
  std::uint64_t offset;
  std::size_t cell;
  Stamp stamp;
};

// Holds each access against the cell's last write, its last atomic, and two of its reads: any write
// that races with one of several readers races with one of two that are far enough apart.
class Races {
 public:
  Races(const Program& program, Ordering& ordering, Findings& findings)
      : program_(program), ordering_(ordering), findings_(findings) {}

  void read(const Touch& touch) {
    check_writers(touch, false);
    remember_read(touch);
  }
  void write(const Touch& touch, bool leaves_unchanged) {
    check_writers(touch, leaves_unchanged);
    if (!touch.page.reads.empty()) {
      check_readers(touch);
      touch.page.reads[touch.cell] = {};
    }
    touch.page.writes[touch.cell] = touch.stamp;
  }
  void atomic(const Touch& touch, bool writes);

 private:
  static bool in_buffer(const Touch& touch) { return touch.memory.space == MemorySpace::buffer; }

  void check(Stamp earlier, const Touch& touch, bool was_write, bool is_same_value = false) {
    if (!ordering_.precedes(earlier, touch.stamp.invocation, in_buffer(touch), was_write)) {
      look_closer(earlier, touch, was_write, is_same_value);
    }
  }
  void check_writers(const Touch& touch, bool is_same_value) {
    check(touch.page.writes[touch.cell], touch, true, is_same_value);
    if (!touch.page.atomics.empty()) {
      check(touch.page.atomics[touch.cell], touch, false);
    }
  }
  void check_readers(const Touch& touch) {
    for (const Stamp reader : touch.page.reads[touch.cell]) {
      check(reader, touch, false);
    }
  }
  void remember_read(const Touch& touch) {
    auto& [first, second] = touch.memory.in_use(touch.page, touch.page.reads)[touch.cell];
    const Lane lane = touch.stamp.invocation;
    if (ordering_.precedes(first, lane, in_buffer(touch), false)) {
      first = touch.stamp;
    } else if (!ordering_.in_same_subgroup(first.invocation, lane) ||
               ordering_.precedes(second, lane, in_buffer(touch), false)) {
      second = touch.stamp;
    }
  }

  void look_closer(Stamp earlier, const Touch& touch, bool was_write, bool is_same_value);

  const Program& program_;
  Ordering& ordering_;
  Findings& findings_;
};

}  // namespace vkbench::sim
