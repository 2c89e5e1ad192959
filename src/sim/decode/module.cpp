// A module's declarations, and which part of the decoder takes each instruction.
#include "shader/old_toolchain.h"
#include "shader/source_map.h"
#include "shader/specialized.h"
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

void decode_constant(Decoder& decoder, const Instruction& constant) {
  const auto id = decoder.module().decoration(constant.result, spv::DecorationSpecId);
  const Specialization& given = decoder.target().constants;
  const std::uint64_t bits =
      id && given.contains(*id) ? given.at(*id) : spirv::literal_bits(constant);
  const ScalarType type = decoder.type(constant.type).scalar;
  decoder.define(constant, {decoder.number(type == kBool ? std::uint64_t{bits != 0} : bits, type)});
}

void decode_null(Decoder& decoder, const Instruction& instruction) {
  Scalars zeros;
  for (const ScalarType type : decoder.scalar_types(instruction.type)) {
    zeros.push_back(undefined_where(decoder.number(instruction.op == spv::OpUndef ? 1 : 0, kBool),
                                    Cause::undefined_operand, decoder.number(0, type)));
  }
  decoder.define(instruction, zeros);
}

void decode_extended(Decoder& decoder, const Instruction& instruction) {
  const std::string set = decoder.module().definition(instruction.operands[0]).text(0);
  if (set == "GLSL.std.450") {
    decode_glsl(decoder, instruction);
  } else if (!set.starts_with("NonSemantic.")) {
    lacks("the instructions of " + set);
  }
}

}  // namespace

void decode_instruction(Decoder& decoder, const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpNop:
    case spv::OpLine:
    case spv::OpNoLine:
    case spv::OpAssumeTrueKHR:
      return;
    case spv::OpConstantTrue:
    case spv::OpConstantFalse:
    case spv::OpConstant:
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
    case spv::OpSpecConstant:
      return decode_constant(decoder, instruction);
    case spv::OpConstantNull:
    case spv::OpUndef:
      return decode_null(decoder, instruction);
    case spv::OpSpecConstantOp:
      return decode_instruction(decoder,
                                {static_cast<spv::Op>(instruction.operands[0]), instruction.type,
                                 instruction.result, instruction.operands.subspan(1)});
    case spv::OpVariable:
      return decode_variable(decoder, instruction);
    case spv::OpExtInst:
      return decode_extended(decoder, instruction);
    default:
      break;
  }
  for (const auto family :
       {decode_access, decode_composite, decode_arithmetic, decode_synchronization, decode_subgroup,
        decode_texel, decode_cooperative_matrix}) {
    if (family(decoder, instruction)) {
      return;
    }
  }
  lacks(spirv::name_of(instruction.op));
}

Program decode(const spirv::Module& module, const Target& target) {
  const auto [x, y, z] = target.workgroup_size;
  if (1.0 * x * y * z > kMostInvocations) {
    throw CannotSimulate("the workgroup is too large to simulate");
  }
  Decoder decoder(module, target);
  Id entry = 0;
  for (const Instruction& declaration : module.declarations()) {
    decoder.emitter().set_source(declaration);
    if (declaration.op == spv::OpEntryPoint) {
      entry = declaration.operands[1];
    } else if (declaration.type != 0) {
      decode_instruction(decoder, declaration);
    } else if (declaration.result != 0 || declaration.op == spv::OpTypeForwardPointer) {
      decoder.declare_type(declaration);
    }
  }
  decode_entry_point(decoder, entry);
  return std::move(decoder.emitter()).finish();
}

}  // namespace vkbench::sim
