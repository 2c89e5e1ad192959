// What judges outputs beside a reference and a tolerance, and the types that need more than a
// double.

#include "fixture.h"

namespace vkbench::testing {
namespace {

class Criteria : public UserTest {
 protected:
  void expect_wrong(FaultKind kind, const std::string& reason,
                    const std::string& arguments = "check s.yaml") const {
    for (const Row& row : rows_of(arguments, 1)) {
      EXPECT_EQ(row.fault_kind, kind) << row.device << ": " << row.reason;
      EXPECT_THAT(row.reason, HasSubstr(reason));
    }
  }
};

TEST_F(Criteria, PropertiesAcceptAnyOrderOfTies) {
  write_spec("bind: {x: x, y: y}", R"(reference: ~
tolerance: ~
tensors: {y: {type: i32, output: true}}
inputs: {whole: 'x[i] = i * 7 % 5'}
properties:
  ascending: ok[j < 63] = x[y[j]] <= x[y[j + 1]]
  each_once: ok[j < 64] = sort_over(k < 64, y[k], j) == j)");
  const auto sort_with = [&](const std::string& before, const std::string& value) {
    write_glsl(
        "layout(binding = 0) readonly buffer X { float x[]; }; layout(binding = 1) buffer Y { uint "
        "y[]; };",
        "uint rank = 0; for (uint k = 0; k < 64; ++k) rank += uint(" + before +
            "); y[rank] = " + value + ";");
  };
  for (const std::string ties : {"k < i", "k > i"}) {
    sort_with("x[k] < x[i] || x[k] == x[i] && " + ties, "i");
    for (const Row& row : rows_of("check s.yaml")) {
      EXPECT_TRUE(row.notes.empty()) << row.reason;
    }
  }
  expect_right("s.yaml");
  sort_with("k < i", "i");
  expect_wrong(FaultKind::property_failed,
               "property ascending fails: ok[2] is false, the first of 25 in 63");
  sort_with("x[k] < x[i] || x[k] == x[i] && k < i", "i == 5 ? 0 : i");
  expect_wrong(FaultKind::property_failed, "property each_once fails: ok[1] is false");
  sort_with("x[k] < x[i] || x[k] == x[i] && k < i", "i == 0 ? 99 : i");
  expect_wrong(FaultKind::property_failed,
               "property ascending fails at ok[0]: the index of 'x' is 99");
}

TEST_F(Criteria, PropertiesJudgeAnAtomicAppend) {
  write_spec("bind: {x: x, y: y, Count: count}, scratch: {count: {shape: [1], type: u32, fill: 0}}",
             R"(reference: ~
tolerance: ~
tensors: {y: {output: true}}
inputs: {whole: 'x[i] = i'}
properties:
  evens: ok[j < 32] = sort_over(k < 32, y[k], j) == 2 * j)");
  const std::string buffers = kBuffers + "layout(binding = 2) buffer Count { uint count; };";
  write_glsl(buffers, "if (i % 2 == 0) y[atomicAdd(count, 1)] = x[62 - i];");
  expect_right();
  write_glsl(buffers, "if (i % 2 == 0 && i != 8) y[atomicAdd(count, 1)] = x[i];");
  expect_wrong(FaultKind::property_failed, "property evens fails: ok[4] is false");
}

TEST_F(Criteria, MaxNmseJudgesTheWholeOutput) {
  write_spec("bind: {x: x, y: y}", "tolerance: ~\nmax_nmse: 1e-4");
  write_glsl(kBuffers, "y[i] = (3 * x[i] + 1) * 1.009;");
  expect_right();
  write_glsl(kBuffers, "y[i] = (3 * x[i] + 1) * 1.011;");
  expect_wrong(FaultKind::nmse_exceeded, "NMSE of y is 0.000121, allowed 0.0001");
  write_glsl(kBuffers, "y[i] = x[i] > 1e9 ? 1 : 0;");
  expect_wrong(FaultKind::nmse_exceeded, "NMSE of y is 1,");
  write_glsl(kBuffers, "if (i > 0) y[i] = 3 * x[i] + 1;");
  expect_wrong(FaultKind::not_written, "y[0]");
}

TEST_F(Criteria, AQuantiserMayTakeEitherSideOfATie) {
  const std::string top = R"(tensors: {y: {type: q8_0}}
inputs: {whole: 'x[i] = select(i % 32 == 0, 127, i - 20.5)'}
reference: y[i] = x[i]
tolerance: y[i] = 0.5)";
  write_spec("bind: {x: x, y: y}", top);
  const auto quantise_by = [&](const std::string& rounding) {
    write_glsl(
        R"(
#extension GL_EXT_shader_explicit_arithmetic_types : require
struct Block { float16_t step; int8_t q[32]; };
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { Block y[]; };)",
        "if (i % 32 == 0) y[i / 32].step = 1.0hf; y[i / 32].q[i % 32] = int8_t(" + rounding + ");");
  };
  for (const char* rounding : {"floor(x[i])", "ceil(x[i])"}) {
    quantise_by(rounding);
    expect_right();
  }
  quantise_by("ceil(x[i]) + float(i == 40)");
  expect_wrong(FaultKind::wrong_values, "1 of 64 elements of y; worst y[40] = 21, expected 19.5");
}

TEST_F(Criteria, ASpecDeclaresItsOwnFormatAndLoadsItsBytes) {
  write_spec("bind: {x: x, y: y}", R"(formats:
  signs:
    elements: 8
    bytes: 1
    let: {levels: [-1, 1]}
    decode: value[b, i] = levels[field(b, 0, i, 1)]
    encode: byte[b, j] = sum_over(i < 8, (value[b, i] > 0) << i)
tensors: {x: {type: signs}}
inputs: {whole: 'x[i] = normal(0, 1)'})");
  write_glsl(
      "layout(binding = 0) readonly buffer X { uint x[]; }; layout(binding = 1) buffer Y { float "
      "y[]; };",
      "y[i] = (x[i / 32] >> i % 32 & 1) == 1 ? 4 : -2;");
  expect_right("s.yaml --save first");
  expect_right("s.yaml --seed 5 --load x=first/x.npy --expect y=first/y.reference.npy");
}

TEST_F(Criteria, SixtyFourBitOutputsAreJudgedToTheLastBit) {
  write_spec("bind: {x: x, y: y}", R"(tensors: {x: {type: u64}, y: {type: u64}}
inputs: {whole: 'x[i] = 0xffffffffffffff00 + i'}
reference: y[i] = x[i] * 3 ^ x[i] >> 33)");
  const std::string buffers = R"(
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) readonly buffer X { uint64_t x[]; };
layout(binding = 1) buffer Y { uint64_t y[]; };)";
  write_glsl(buffers, "y[i] = x[i] * 3 ^ x[i] >> 33;");
  expect_right("s.yaml --save first");
  expect_right("check s.yaml --load x=first/x.npy --expect y=first/y.npy");
  write_glsl(buffers, "y[i] = (x[i] * 3 ^ x[i] >> 33) + uint(i == 0);");
  expect_wrong(FaultKind::wrong_values,
               "y[0] = 18446744071562068736, expected 18446744071562068735 (1 ULP");
}

TEST_F(Criteria, EightBitFloatsServeAsInputsAndOutputs) {
  // Doubling adds 1 to the exponent, and past 448 there is only NaN.
  write_spec("bind: {x: x, y: y}", R"(tensors: {x: {type: f8_e4m3}, y: {type: f8_e4m3}}
inputs: {whole: 'x[i] = from_bits(63 + i, f8_e4m3)'}
reference: y[i] = 2 * x[i])");
  const std::string buffers = R"(
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) readonly buffer X { uint8_t x[]; };
layout(binding = 1) buffer Y { uint8_t y[]; };)";
  write_glsl(buffers, "y[i] = uint8_t(min(x[i] + 8u, 127u));");
  expect_right();
  write_glsl(buffers, "y[i] = uint8_t(min(x[i] + 8u, 126u));");
  expect_wrong(FaultKind::wrong_special, "= 448, expected nan");
}

}  // namespace
}  // namespace vkbench::testing
