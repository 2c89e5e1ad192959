#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "result/finding.h"
#include "sim/program.h"

// Runs decoded shaders on the CPU, and sees every access that they make.
namespace vkbench::sim {

struct Buffer {
  std::string name;
  std::vector<std::int64_t> shape;  // With `element_bytes`, turns an offset into an index.
  std::uint32_t element_bytes = 1;
  std::uint64_t bytes = 0;
  std::span<const std::byte> contents;  // At the start; they are never changed. Empty for zeros.
  bool is_defined = true;               // If not, a byte is undefined until it is written,
  std::span<const std::byte>
      given;  // unless it is in an element that has a byte other than 0 here.
};

// The device address of the buffer at this place in a simulation's list.
constexpr std::uint64_t kAddressSpacing = std::uint64_t{1} << 42;
constexpr std::uint64_t address_of_buffer(std::size_t index) {
  return (index + 1) * kAddressSpacing;
}

struct Dispatch {
  const Program* program = nullptr;
  std::map<Slot, std::size_t> buffers;  // A slot that has none reads as zeros.
  std::vector<std::byte> push_constants;
  std::array<std::uint32_t, 3> groups{1, 1, 1};
  struct Counts {
    std::size_t buffer = 0;
    std::uint64_t offset = 0;
  };
  std::optional<Counts> indirect;  // With one, `groups` is the most that the device takes.
};

// Less those of indirect dispatches.
std::uint64_t workgroups_in(std::span<const Dispatch> passes);

// Work is counted in simple operations on one invocation, so a budget gives the same sample
// anywhere.
struct Effort {
  std::optional<std::uint64_t> budget;  // With none, every workgroup runs.
  double seconds = 0;                   // For one workgroup.
  std::uint64_t memory_bytes = 0;
  std::function<void()> heartbeat = [] {};  // Several times in that long.
  // What a buffer holds before a pass, where only a sample of the earlier ones has run. Without
  // this, such a pass is left out.
  std::function<std::vector<std::byte>(std::size_t pass, std::size_t buffer)> state_before;
};

struct Outcome {
  std::vector<Finding> findings;  // One for each place in the source, the likeliest cause first.
  std::uint64_t simulated = 0;    // Workgroups that ran to their end, over all passes.
  std::uint64_t indirect_workgroups = 0;  // Of the passes that it got to.
  std::string shortfall;                  // Why a workgroup didn't.
  bool timed_out = false;
  bool writes_are_final = true;  // No workgroup that was left out could change them.
  std::uint64_t workgroup_cost = 0;
  std::uint64_t most_iterations = 0;  // Of all the loops of one subgroup.
};

class Simulation {
 public:
  Simulation(std::span<const Buffer> buffers, std::span<const Dispatch> passes);
  ~Simulation();

  Outcome run(const Effort& effort);

  // Gets each stretch of a buffer that has been written, in order.
  using Reader = std::function<void(std::uint64_t offset, std::span<const std::byte> bytes)>;
  void read_written(std::size_t buffer, const Reader& reader) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vkbench::sim
