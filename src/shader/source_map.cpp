#include "shader/source_map.h"

#include <fmt/format.h>
#include <spirv-tools/libspirv.h>
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <sstream>

#include "base/text.h"

namespace vkbench::spirv {
namespace {

bool is_debug(const Module& module, const Instruction& instruction, std::uint32_t which) {
  return instruction.op == spv::OpExtInst && instruction.operands[1] == which &&
         module.definition(instruction.operands[0])
             .text(0)
             .starts_with("NonSemantic.Shader.DebugInfo.");
}

std::string string_at(const Module& module, Id id) {
  const Instruction& found = module.definition(id);
  return found.op == spv::OpString ? found.text(0) : "";
}

// A long file goes on over several instructions.
std::string text_of_file(const Module& module, Id file) {
  std::string text;
  bool is_open = false;
  for (const Instruction& each : module.declarations()) {
    const auto operands = each.operands;
    if (each.op == spv::OpSource) {
      is_open = operands.size() > 3 && operands[2] == file;
      text = is_open ? each.text(3) : text;
    } else if (is_debug(module, each, NonSemanticShaderDebugInfo100DebugSource)) {
      is_open = operands.size() > 3 && operands[2] == file;
      text = is_open ? string_at(module, operands[3]) : text;
    } else if (is_open && each.op == spv::OpSourceContinued) {
      text += each.text(0);
    } else if (is_open &&
               is_debug(module, each, NonSemanticShaderDebugInfo100DebugSourceContinued)) {
      text += string_at(module, operands[2]);
    }
  }
  return text;
}

SourcePlace place_at(const Module& module, Id file, std::uint32_t line) {
  // For SPIR-V 1.0 glslang puts its options in front of the text, and ends them like this.
  constexpr std::string_view kRestart = "#line 1\n";
  std::string source = text_of_file(module, file);
  if (source.starts_with("// OpModuleProcessed") && source.find(kRestart) != std::string::npos) {
    source.erase(0, source.find(kRestart) + kRestart.size());
  }
  std::istringstream lines(source);
  std::string text;
  for (std::uint32_t number = 0; number < line && lines; ++number) {
    text.clear();
    std::getline(lines, text);
  }
  return {string_at(module, file), line, std::string(trimmed(text))};
}

}  // namespace

SourcePlace source_of(const Module& module, const Instruction& instruction) {
  for (const Instruction* at = &instruction; at > module.instructions().data(); --at) {
    if (at->op == spv::OpLine) {
      return place_at(module, at->operands[0], at->operands[1]);
    }
    if (is_debug(module, *at, NonSemanticShaderDebugInfo100DebugLine)) {
      const Instruction& source = module.definition(at->operands[2]);
      const Instruction& line = module.definition(at->operands[3]);
      if (source.operands.size() > 2 && line.op == spv::OpConstant) {
        return place_at(module, source.operands[2], line.operands[0]);
      }
    }
    if (at->op == spv::OpNoLine || at->op == spv::OpFunctionEnd) {
      break;
    }
  }
  // As `spirv-dis --offsets` shows it.
  return {.text =
              fmt::format("{}{} at byte {:#x}",
                          instruction.result != 0 ? fmt::format("%{} = ", instruction.result) : "",
                          name_of(instruction.op), 4 * instruction.position)};
}

std::string name_of(spv::Op op) { return std::string("Op") + spvOpcodeString(op); }

}  // namespace vkbench::spirv
