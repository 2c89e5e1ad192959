#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include "sim/program.h"

// The arithmetic that the simulator does on scalars of 32 and 64 bits. All else is made of these.
namespace vkbench::sim {

// Those that SPIR-V has no opcode for.
enum class Helper : std::uint8_t {
  move,
  second,
  compare_exchange,
  low_bits,
  high_product,
  signed_high_product,
  exponent,
  zero_extend,
  sign_extend,
  truncate,
  resize_float,
  from_f16,
  to_f16,
  from_bf16,
  to_bf16,
};

struct Opcode {
  constexpr Opcode(spv::Op op) : number(op) {}
  constexpr Opcode(GLSLstd450 op) : number(0x10000U + op) {}
  constexpr Opcode(Helper op) : number(0x20000U + static_cast<std::uint32_t>(op)) {}

  std::uint32_t number;
};

struct Operation {
  Kernel narrow = nullptr;  // For operands of 32 bits,
  Kernel wide = nullptr;    // and of 64.
  bool is_signed = false;
  bool on_reals = false;
  bool compares = false;

  Kernel kernel_for(Register operand) const { return operand.wide ? wide : narrow; }
};

const Operation* find_operation(Opcode opcode);

}  // namespace vkbench::sim
