// Functions, blocks and branches.
#include <algorithm>
#include <set>

#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

using Label = Emitter::Label;

struct SourceBlock {
  Id label = 0;
  std::span<const Instruction> body;  // With its merge instruction, but not its terminator.
  const Instruction* terminator = nullptr;
  const Instruction* merge = nullptr;
  std::vector<Id> successors;  // For a switch, the default and then each case's.
};

struct Function {
  std::vector<Id> parameters;
  std::map<Id, SourceBlock> blocks;
  std::vector<const SourceBlock*> order;
};

std::size_t case_words(const Decoder& decoder, const Instruction& terminator) {
  return decoder.type_of(terminator.operands[0]).scalar.bytes == 8 ? 3 : 2;
}

std::vector<Id> successors_of(const Decoder& decoder, const Instruction& terminator) {
  const auto operands = terminator.operands;
  if (terminator.op == spv::OpBranch) {
    return {operands[0]};
  }
  if (terminator.op == spv::OpBranchConditional) {
    return {operands[1], operands[2]};
  }
  std::vector<Id> targets;
  for (std::size_t at = 1; terminator.op == spv::OpSwitch && at < operands.size();
       at += case_words(decoder, terminator)) {
    targets.push_back(operands[at]);
  }
  return targets;
}

// Reverse postorder. Going to a construct's merge and continue blocks first puts them last.
void put_in_order(Function& function, Id first) {
  std::set<Id> seen;
  std::vector<std::pair<Id, bool>> stack{{first, false}};
  while (!stack.empty()) {
    const auto [label, is_finished] = stack.back();
    stack.pop_back();
    const SourceBlock& block = function.blocks.at(label);
    if (is_finished) {
      function.order.push_back(&block);
    } else if (seen.insert(label).second) {
      stack.emplace_back(label, true);
      for (const Id next : block.successors) {
        stack.emplace_back(next, false);
      }
      if (block.merge != nullptr && block.merge->op == spv::OpLoopMerge) {
        stack.emplace_back(block.merge->operands[1], false);
      }
      if (block.merge != nullptr) {
        stack.emplace_back(block.merge->operands[0], false);
      }
    }
  }
  std::ranges::reverse(function.order);
}

bool ends_block(spv::Op op) { return op >= spv::OpBranch && op <= spv::OpUnreachable; }

class Inliner {
 public:
  explicit Inliner(Decoder& decoder) : decoder_(decoder), emitter_(decoder.emitter()) {}

  // With no `call`, the function is the entry point.
  void expand(Id id, const Instruction* call);

 private:
  // One call of a function.
  struct Frame {
    const Function& function;
    Label exit = kEnd;
    std::optional<Pointer> result;
    std::map<Id, Label> labels;
    std::map<Id, Pointer> phis;
  };

  const Function& function_at(Id id);
  Label label_of(Frame& frame, Id block);
  const Pointer& variable_of(Frame& frame, const Instruction& phi);
  void decode_block(Frame& frame, const SourceBlock& block);
  void decode_terminator(Frame& frame, const SourceBlock& block);

  Decoder& decoder_;
  Emitter& emitter_;
  std::map<Id, Function> functions_;
  std::size_t depth_ = 0;
  std::size_t decoded_ = 0;
};

const Function& Inliner::function_at(Id id) {
  const auto [entry, is_new] = functions_.try_emplace(id);
  Function& function = entry->second;
  if (!is_new) {
    return function;
  }
  Id first = 0;
  const Instruction* label = &decoder_.module().definition(id);
  const Instruction* merge = nullptr;
  for (const Instruction* at = label; at->op != spv::OpFunctionEnd; ++at) {
    if (at->op == spv::OpFunctionParameter) {
      function.parameters.push_back(at->result);
    } else if (at->op == spv::OpLabel) {
      label = at;
      merge = nullptr;
      first = first == 0 ? at->result : first;
    } else if (at->op == spv::OpLoopMerge || at->op == spv::OpSelectionMerge) {
      merge = at;
    } else if (ends_block(at->op)) {
      function.blocks[label->result] = {
          label->result, {label + 1, at}, at, merge, successors_of(decoder_, *at)};
    }
  }
  put_in_order(function, first);
  return function;
}

Label Inliner::label_of(Frame& frame, Id block) {
  const auto [entry, is_new] = frame.labels.try_emplace(block);
  return entry->second = is_new ? emitter_.new_label() : entry->second;
}

// A phi is a variable that each block before it stores to.
const Pointer& Inliner::variable_of(Frame& frame, const Instruction& phi) {
  const auto [entry, is_new] = frame.phis.try_emplace(phi.result);
  if (is_new) {
    entry->second = new_local(decoder_, phi.type);
  }
  return entry->second;
}

void Inliner::expand(Id id, const Instruction* call) {
  constexpr std::size_t kDeepest = 256;
  if (++depth_ > kDeepest) {
    throw CannotSimulate("the shader's calls nest too deeply to simulate");
  }
  Frame frame{function_at(id)};
  if (call != nullptr) {
    frame.exit = emitter_.new_label();
    frame.result = new_local(decoder_, call->type);
    for (std::size_t index = 0; index < frame.function.parameters.size(); ++index) {
      decoder_.define_as(frame.function.parameters[index], call->operands[index + 1]);
    }
  }
  for (const SourceBlock* block : frame.function.order) {
    const bool heads_loop = block->merge != nullptr && block->merge->op == spv::OpLoopMerge;
    if (block == frame.function.order.front()) {
      decode_block(frame, *block);
    } else if (const Label label = label_of(frame, block->label); emitter_.is_reached(label)) {
      emitter_.begin_block(label, heads_loop);
      decode_block(frame, *block);
    }
  }
  if (call != nullptr) {
    emitter_.begin_block(frame.exit, false);
    emitter_.set_source(*call);
    decoder_.define(*call, load(decoder_, *frame.result));
  }
  --depth_;
}

void Inliner::decode_block(Frame& frame, const SourceBlock& block) {
  if ((decoded_ += block.body.size() + 1) > std::size_t{4} * kMostSteps) {
    throw CannotSimulate("the shader is too long to simulate, with its calls inlined");
  }
  for (const Instruction& instruction : block.body) {
    emitter_.set_source(instruction);
    if (instruction.op == spv::OpFunctionCall) {
      expand(instruction.operands[0], &instruction);
    } else if (instruction.op == spv::OpPhi) {
      decoder_.define(instruction, load(decoder_, variable_of(frame, instruction)));
    } else if (&instruction != block.merge) {
      decode_instruction(decoder_, instruction);
    }
  }
  emitter_.set_source(*block.terminator);
  for (const Id next : block.successors) {
    for (const Instruction& phi : frame.function.blocks.at(next).body) {
      for (std::size_t at = 1; phi.op == spv::OpPhi && at < phi.operands.size(); at += 2) {
        if (phi.operands[at] == block.label) {
          store(decoder_, variable_of(frame, phi), decoder_.scalars(phi.operands[at - 1]));
        }
      }
    }
  }
  decode_terminator(frame, block);
}

void Inliner::decode_terminator(Frame& frame, const SourceBlock& block) {
  const Instruction& terminator = *block.terminator;
  const auto operands = terminator.operands;
  const auto successor = [&](std::size_t index) {
    return label_of(frame, block.successors[index]);
  };
  switch (terminator.op) {
    case spv::OpBranch:
      return emitter_.end_block({}, successor(0));
    case spv::OpBranchConditional:
      return emitter_.end_block({{decoder_.scalar(operands[0]).held, successor(0)}}, successor(1));
    case spv::OpSwitch: {
      const Scalar selector = decoder_.scalar(operands[0]);
      std::vector<std::pair<Register, Label>> cases;
      for (std::size_t index = 1; index < block.successors.size(); ++index) {
        const auto words = operands.subspan(2 + (index - 1) * case_words(decoder_, terminator));
        const Scalar value =
            decoder_.number(words[0] | std::uint64_t{words[1]} << 32, selector.type);
        cases.emplace_back(equal(selector, value).held, successor(index));
      }
      return emitter_.end_block(std::move(cases), successor(0));
    }
    case spv::OpReturnValue:
      store(decoder_, frame.result.value(), decoder_.scalars(operands[0]));
      [[fallthrough]];
    case spv::OpReturn:
      return emitter_.end_block({}, frame.exit);
    default:
      forbid(decoder_.number(1, kBool), Cause::unreachable);
      return emitter_.end_block({}, kEnd);
  }
}

}  // namespace

void decode_entry_point(Decoder& decoder, Id function) {
  Inliner(decoder).expand(function, nullptr);
}

}  // namespace vkbench::sim
