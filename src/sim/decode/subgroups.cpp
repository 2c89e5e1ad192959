// Subgroup operations, all made of two steps: a shuffle and a reduction.
#include <algorithm>
#include <cmath>

#include <bit>
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

Scalar shuffle(Scalar value, Scalar lane) {
  const Register out = value.emitter->temporary(value.held.wide);
  value.emitter->add({step::Shuffle{}, {value.held, lane.with_sign(false).to(kU32).held}, {out}});
  return {value.emitter, out, value.type};
}

// A cluster of 0 is the whole subgroup.
Scalar reduce(Opcode opcode, Scalar value, Scalar identity,
              std::uint32_t mode = spv::GroupOperationReduce, std::uint64_t cluster = 0) {
  const Operation& operation = *find_operation(opcode);
  const auto widened = [&](Scalar scalar) {
    return (operation.on_reals ? scalar : scalar.with_sign(operation.is_signed)).widened();
  };
  const std::uint64_t size = value.emitter->program().target.subgroup_size;
  const Scalar wide = widened(value);
  const Register out = value.emitter->temporary(wide.held.wide);
  value.emitter->add(
      {step::Reduce{operation.kernel_for(out), static_cast<spv::GroupOperation>(mode),
                    static_cast<std::uint32_t>(std::min(
                        cluster == 0 ? size : std::bit_ceil(std::min(cluster, size)), size))},
       {wide.held, widened(identity).held},
       {out}});
  forbid(constant_bits(*value.emitter, kBool, cluster > size ? 1 : 0), Cause::wide_cluster);
  return Scalar{value.emitter, out, wide.type}.to(value.type);
}

Scalar first_lane(Decoder& decoder) {
  return reduce(GLSLstd450UMin, decoder.lane(), decoder.number(0));
}

// An arithmetic instruction's operation, and its identity for values like this one.
std::pair<Opcode, Scalar> combination_of(spv::Op op, Scalar value) {
  const Scalar ones = constant_bits(*value.emitter, value.type, ~std::uint64_t{0});
  const Scalar sign =
      constant_bits(*value.emitter, value.type, std::uint64_t{1} << (value.bits() - 1));
  // clang-format off
  switch (op) {
    case spv::OpGroupNonUniformIAdd: return {spv::OpIAdd, value.like(0)};
    case spv::OpGroupNonUniformFAdd: return {spv::OpFAdd, value.like(0)};
    case spv::OpGroupNonUniformIMul: return {spv::OpIMul, value.like(1)};
    case spv::OpGroupNonUniformFMul: return {spv::OpFMul, value.like(1)};
    case spv::OpGroupNonUniformSMin: return {GLSLstd450SMin, ~sign};
    case spv::OpGroupNonUniformUMin: return {GLSLstd450UMin, ones};
    case spv::OpGroupNonUniformFMin: return {GLSLstd450FMin, value.like(HUGE_VAL)};
    case spv::OpGroupNonUniformSMax: return {GLSLstd450SMax, sign};
    case spv::OpGroupNonUniformUMax: return {GLSLstd450UMax, value.like(0)};
    case spv::OpGroupNonUniformFMax: return {GLSLstd450FMax, value.like(-HUGE_VAL)};
    case spv::OpGroupNonUniformBitwiseAnd: return {spv::OpBitwiseAnd, ones};
    case spv::OpGroupNonUniformLogicalAnd: return {spv::OpBitwiseAnd, value.like(1)};
    case spv::OpGroupNonUniformBitwiseOr: case spv::OpGroupNonUniformLogicalOr: return {spv::OpBitwiseOr, value.like(0)};
    default: return {spv::OpBitwiseXor, value.like(0)};
  }
  // clang-format on
}

Scalars ballot(Decoder& decoder, Scalar vote) {
  const Scalar zero = decoder.number(0);
  Scalars words = built_in(decoder, spv::BuiltInSubgroupEqMask);
  for (std::size_t word = 0; word < words.size(); ++word) {
    words[word] = 32 * word < decoder.target().subgroup_size
                      ? reduce(spv::OpBitwiseOr, select(vote, words[word], zero), zero)
                      : zero;
  }
  return words;
}

// An instruction that reads a ballot.
Scalar tally(Decoder& decoder, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  const auto operands = instruction.operands;
  const bool counts = op == spv::OpGroupNonUniformBallotBitCount;
  const Scalar one = decoder.number(1);
  Scalar begin = decoder.number(0);
  Scalar end = decoder.number(decoder.target().subgroup_size);
  if (op == spv::OpGroupNonUniformInverseBallot || op == spv::OpGroupNonUniformBallotBitExtract) {
    begin = operands.size() > 2 ? decoder.scalar(operands[2]).to(kU32) : decoder.lane();
    end = begin + one;
  } else if (counts && operands[1] != spv::GroupOperationReduce) {
    end = operands[1] == spv::GroupOperationInclusiveScan ? decoder.lane() + one : decoder.lane();
  }
  const Scalars words = decoder.scalars(operands[counts ? 2 : 1]);
  const Scalars up_to = lanes_below(decoder, end);
  const Scalars before = lanes_below(decoder, begin);
  Scalar count = decoder.number(0);
  Scalar found = decoder.number(~0U);
  const bool is_lowest = op == spv::OpGroupNonUniformBallotFindLSB;
  for (std::size_t turn = 0; turn < words.size(); ++turn) {
    const std::size_t word = is_lowest ? words.size() - 1 - turn : turn;
    const Scalar votes = words[word].as(kU32) & (up_to[word] ^ before[word]);
    count = count + evaluate(spv::OpBitCount, {votes});
    found = select(votes < one, found,
                   evaluate(is_lowest ? GLSLstd450FindILsb : GLSLstd450FindUMsb, {votes}) +
                       decoder.number(32 * word));
  }
  const ScalarType type = decoder.type(instruction.type).scalar;
  return (counts || type == kBool ? count
                                  : undefined_where(count < one, Cause::inactive_lane, found))
      .to(type);
}

std::optional<Scalar> source_lane(Decoder& decoder, const Instruction& instruction) {
  const auto operands = instruction.operands;
  const auto argument = [&] { return decoder.scalar(operands[2]).with_sign(false).to(kU32); };
  const Scalar lane = decoder.lane();
  // clang-format off
  switch (instruction.op) {
    case spv::OpGroupNonUniformBroadcastFirst: return first_lane(decoder);
    case spv::OpGroupNonUniformBroadcast: case spv::OpGroupNonUniformShuffle: return argument();
    case spv::OpGroupNonUniformShuffleXor: return lane ^ argument();
    case spv::OpGroupNonUniformShuffleUp: return lane - argument();
    case spv::OpGroupNonUniformShuffleDown: return lane + argument();
    case spv::OpGroupNonUniformQuadBroadcast: return (lane & decoder.number(~3U)) + argument();
    case spv::OpGroupNonUniformQuadSwap: return lane ^ (argument() + decoder.number(1));
    case spv::OpGroupNonUniformRotateKHR: {
      const Scalar size = decoder.number(operands.size() > 3 ? decoder.constant(operands[3]) : decoder.target().subgroup_size);
      return lane - lane % size + (lane + argument()) % size;
    }
    default: return std::nullopt;
  }
  // clang-format on
}

Scalar all_equal(Decoder& decoder, const Scalars& values) {
  const Scalar yes = decoder.number(1, kBool);
  Scalar same = yes;
  for (const Scalar& value : values) {
    same = same & equal(value, shuffle(value, first_lane(decoder)));
  }
  return reduce(spv::OpBitwiseAnd, same, yes);
}

std::optional<Scalars> subgroup_result(Decoder& decoder, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  const auto operands = instruction.operands;
  if (op >= spv::OpGroupNonUniformIAdd && op <= spv::OpGroupNonUniformLogicalXor) {
    if (operands[1] > spv::GroupOperationClusteredReduce) {
      lacks("partitioned subgroup operations");
    }
    return for_components(decoder, operands.subspan(2, 1), [&](std::span<const Scalar> in) {
      const auto [opcode, identity] = combination_of(op, in[0]);
      return reduce(opcode, in[0], identity, operands[1],
                    operands.size() > 3 ? decoder.constant(operands[3]) : 0);
    });
  }
  if (op >= spv::OpGroupNonUniformInverseBallot && op <= spv::OpGroupNonUniformBallotFindMSB) {
    return Scalars{tally(decoder, instruction)};
  }
  switch (op) {
    case spv::OpGroupNonUniformElect:
      return Scalars{equal(decoder.lane(), first_lane(decoder))};
    case spv::OpGroupNonUniformAll:
    case spv::OpGroupNonUniformAny:
      return Scalars{reduce(op == spv::OpGroupNonUniformAll ? spv::OpBitwiseAnd : spv::OpBitwiseOr,
                            decoder.scalar(operands[1]), decoder.number(0, kBool))};
    case spv::OpGroupNonUniformAllEqual:
      return Scalars{all_equal(decoder, decoder.scalars(operands[1]))};
    case spv::OpGroupNonUniformBallot:
      return ballot(decoder, decoder.scalar(operands[1]));
    default:
      break;
  }
  const std::optional<Scalar> from = source_lane(decoder, instruction);
  if (!from) {
    return std::nullopt;
  }
  return for_components(decoder, operands.subspan(1, 1),
                        [&](std::span<const Scalar> in) { return shuffle(in[0], *from); });
}

}  // namespace

bool decode_subgroup(Decoder& decoder, const Instruction& instruction) {
  std::optional<Scalars> result = subgroup_result(decoder, instruction);
  if (result) {
    decoder.define(instruction, std::move(*result));
  }
  return result.has_value();
}

}  // namespace vkbench::sim
