#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <variant>
#include <vector>

#include <string>
#include <utility>
#include "launch/interface.h"
#include "result/trace.h"
#include "shader/module.h"

// A shader, decoded for the simulator. Calls are inlined, constants are folded, and vectors,
// structs and matrices are split into scalars. Each step works on a whole workgroup's invocations
// at once.
namespace vkbench::sim {

using Cause = Trace::Cause;

// The simulator lacks an instruction, or a limit of its own is passed. The message says which.
class CannotSimulate : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::uint32_t kMostSteps = 1 << 20;
inline constexpr std::uint32_t kMostInvocations = 1 << 12;

// One scalar for each invocation. Narrower types than 32 bits have zeros above them.
struct Register {
  std::uint32_t id = 0;
  bool wide = false;  // Of 64 bits, which takes two places in a row.

  bool operator==(const Register&) const = default;
};

inline constexpr std::uint32_t kNoRegister = ~0U;

// The registers that a workgroup starts with.
inline constexpr std::uint32_t kInvocationIndex = 0;
inline constexpr std::uint32_t kWorkgroupId = 1;
inline constexpr std::uint32_t kWorkgroupCount = 4;
inline constexpr std::uint32_t kGivenRegisters = 7;

// A function of up to three operands, applied to `count` scalars of each. It never traps.
using Kernel = void (*)(void* out, const void* a, const void* b, const void* c, std::size_t count);

struct Variable {
  MemorySpace space = MemorySpace::local;
  std::string name;
  // Offsets into a local variable count scalars, and all others bytes.
  std::uint64_t size = 0;
  std::vector<std::int64_t> shape;  // Its arrays' lengths, for findings.
  std::uint32_t cell = 1;           // No access to it is narrower.
  bool starts_as_zero = false;
  Register first;                   // Of a local one, if anything uses it. All are as wide.
  Slot slot;                        // Of a buffer.
  std::vector<std::byte> contents;  // Of a constant.
};

// Stands for the variable of an access by device address, which is its first index.
inline constexpr std::uint32_t kByAddress = ~0U;

// The bytes of a buffer that a descriptor reaches.
struct Window {
  std::uint64_t first = 0;
  std::uint64_t end = ~std::uint64_t{0};

  bool is_all() const { return end == Window().end; }
};

// The place of an access: `offset`, plus each of the step's first operands times its stride.
struct Access {
  struct Index {
    std::int64_t stride = 1;
    std::uint64_t length = 0;  // 0 where only the whole variable's size bounds it.
    bool is_signed = false;
  };
  struct Part {
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0;
  };

  std::uint32_t variable = 0;
  std::int64_t offset = 0;
  std::vector<Index> indices;
  std::vector<Part> parts;   // One for each register that is loaded or stored.
  std::uint32_t extent = 0;  // Of all that the shader asked for, whether it uses that or not.
  std::uint32_t alignment = 1;
  bool coherent = false;     // Other workgroups can see it.
  bool cooperative = false;  // Of a matrix, which a subgroup loads or stores as one.
  bool may_stray = false;    // Out of range it reads zeros or writes nothing, and that is no fault.
  Window window;

  bool is_in_window(std::uint64_t at) const {
    return at >= window.first && at < window.end && extent <= window.end - at;
  }
};

// What a barrier or an atomic orders.
struct Semantics {
  bool shared = false;
  bool buffers = false;
  bool spans_device = false;
};

namespace step {

struct Compute {
  // When an undefined operand leaves the result defined all the same.
  enum class Drops : std::uint8_t { never, if_not_selected, beside_zero, beside_true };
  Kernel kernel = nullptr;
  Drops drops = Drops::never;
  bool is_move = false;
};
// Passes its first operand on, as undefined where its second is true.
struct Undefine {
  Cause cause;
};
// It is undefined behaviour for its operand to be true.
struct Forbid {
  Cause cause;
};
// Makes its results unwritten.
struct Forget {};
struct Load : Access {};
struct Store : Access {};
// Gives the old value. With no kernel it only reads; otherwise it stores kernel(old, operands...).
struct Atomic : Access {
  Kernel kernel = nullptr;
  bool replaces = false;  // What it stores doesn't depend on the old value.
  bool compares = false;  // A compare-and-swap.
  bool is_read = true;    // Something uses the old value.
  Semantics semantics;
};
// The bytes that are bound to a buffer.
struct Size {
  std::uint32_t variable = 0;
};
struct Barrier {
  enum class Waits : std::uint8_t { for_none, for_subgroup, for_workgroup };
  Waits waits = Waits::for_none;
  Semantics semantics;
};
// Its first operand, from the lane that its second names.
struct Shuffle {};
// Combines its first operand over a cluster of lanes. Its second is the identity.
struct Reduce {
  Kernel kernel = nullptr;
  spv::GroupOperation mode = spv::GroupOperationReduce;
  std::uint32_t cluster = 0;
};
// A * B + C, over a subgroup. Reals come as f32, and integers as i32. Each register holds the next
// elements of a matrix, row by row, from the last lane down: in the obvious order, a shader that
// wrongly counted on it would have no race.
struct MatrixProduct {
  std::uint32_t m = 0;
  std::uint32_t n = 0;
  std::uint32_t k = 0;
  bool of_integers = false;
  bool saturates = false;
};

}  // namespace step

struct Step {
  std::variant<step::Compute, step::Undefine, step::Forbid, step::Forget, step::Load, step::Store,
               step::Atomic, step::Size, step::Barrier, step::Shuffle, step::Reduce,
               step::MatrixProduct>
      action;
  std::vector<Register> in;
  std::vector<Register> out;
  const spirv::Instruction* source = nullptr;
  bool masked = false;  // Its results outlive the block, so idle invocations must keep theirs.
};

// Null for a step that touches no memory.
inline const Access* access_of(const Step& step) {
  return std::visit(
      []<class Action>(const Action& action) -> const Access* {
        if constexpr (std::is_base_of_v<Access, Action>) {
          return &action;
        }
        return nullptr;
      },
      step.action);
}

// Blocks lie in structured order: a construct's blocks before its merge, and a loop's body before
// its continue block. Running the earliest that any invocation waits at reconverges them.
using BlockId = std::uint32_t;
inline constexpr BlockId kEnd = ~0U;

struct Block {
  std::size_t begin = 0;  // In the program's steps.
  std::size_t end = 0;
  std::vector<std::pair<Register, BlockId>> branches;  // The first that is true is taken.
  BlockId otherwise = kEnd;
  const spirv::Instruction* source = nullptr;
  bool heads_loop = false;
};

// All that a module leaves open until it is dispatched.
struct Target {
  std::string file = "shader";  // For findings in a module that names none.
  Specialization constants;
  std::array<std::uint32_t, 3> workgroup_size{1, 1, 1};
  std::uint32_t subgroup_size = 32;
  // What one descriptor holds.
  struct Bound {
    TexelFormat format;
    ImageShape image;
    std::uint64_t address = 0;
    std::uint64_t bytes = 0;
    std::optional<std::uint64_t> offset;  // Where it is only a part of its buffer.
  };
  std::map<Slot, std::vector<Bound>> descriptors;
  bool robust = false;

  std::uint32_t invocations() const {
    return workgroup_size[0] * workgroup_size[1] * workgroup_size[2];
  }
};

struct Program {
  const spirv::Module* module = nullptr;  // Which must outlive it.
  Target target;
  std::vector<Variable> variables;
  std::vector<Step> steps;
  std::vector<Block> blocks;
  std::vector<std::pair<Register, std::uint64_t>> constants;
  std::uint32_t registers = 0;
};

// The module must be valid, with one entry point. Throws a CannotSimulate.
Program decode(const spirv::Module& module, const Target& target);

}  // namespace vkbench::sim
