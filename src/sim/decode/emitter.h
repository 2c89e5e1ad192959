#pragma once

#include <optional>
#include <unordered_map>

#include "sim/program.h"

namespace vkbench::sim {

// Writes a program's steps and blocks, on registers that have no places yet.
class Emitter {
 public:
  struct Role {
    enum class Kind : std::uint8_t { given, constant, temporary, variable };
    Kind kind = Kind::given;
    bool wide = false;
    std::uint64_t bits = 0;      // Of a constant.
    std::uint32_t variable = 0;  // That it is a part of.
  };

  Emitter(const spirv::Module& module, const Target& target);

  Program& program() { return program_; }
  void set_source(const spirv::Instruction& instruction) { source_ = &instruction; }

  Register constant(std::uint64_t bits, bool wide);
  std::optional<std::uint64_t> constant_of(Register of) const;
  Register temporary(bool wide);
  void add(Step step);
  // Gives a constant where all of the operands are constants.
  Register compute(step::Compute action, std::vector<Register> in, bool wide);

  std::uint32_t add_variable(Variable variable);
  // A scalar of a local variable. A load that follows a store in the same block costs nothing.
  Register load(std::uint32_t variable, std::uint64_t part);
  void store(std::uint32_t variable, std::uint64_t part, Register value);
  void forget(std::uint32_t variable);

  // A label stands for a block that may not have begun.
  using Label = std::uint32_t;
  Label new_label();
  bool is_reached(Label label) const { return labels_[label].entries > 0; }
  void begin_block(Label label, bool heads_loop);
  void end_block(std::vector<std::pair<Register, Label>> branches, Label otherwise);

  Program finish() &&;

 private:
  struct Destination {
    std::uint32_t entries = 0;
    BlockId block = kEnd;
  };

  Register add_register(Role role);
  Register part_of(std::uint32_t variable, std::uint64_t part) const;

  Program program_;
  const spirv::Instruction* source_ = nullptr;
  std::vector<Role> roles_;
  std::map<std::pair<std::uint64_t, bool>, Register> constants_;
  std::unordered_map<std::uint32_t, Register> held_;  // What variables' registers hold just now.
  std::vector<Destination> labels_;
};

// Drops what nothing needs, and gives the registers their places.
void allocate_registers(Program& program, const std::vector<Emitter::Role>& roles);

}  // namespace vkbench::sim
