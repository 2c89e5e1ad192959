#include "fixture.h"

namespace vkbench::testing {
namespace {

using Interfaces = UserTest;

const std::string kAllTypes = "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";

TEST_F(Interfaces, ConstantsOfEveryScalarTypeArriveExactly) {
  write_glsl(
      kAllTypes + kBuffers + R"(
layout(constant_id = 0) const bool B = false;
layout(constant_id = 1) const int8_t I8 = int8_t(0);
layout(constant_id = 2) const uint8_t U8 = uint8_t(0);
layout(constant_id = 3) const int16_t I16 = 0s;
layout(constant_id = 4) const uint16_t U16 = 0us;
layout(constant_id = 5) const int I32 = 0;
layout(constant_id = 6) const uint U32 = 0;
layout(constant_id = 7) const int64_t I64 = 0l;
layout(constant_id = 8) const uint64_t U64 = 0ul;
layout(constant_id = 9) const float16_t F16 = 0.0hf;
layout(constant_id = 10) const float F32 = 0.0;
layout(constant_id = 11) const double F64 = 0.0lf;)",
      R"(bool narrow = all(bvec4(int(I8) == -128, uint(U8) == 255, int(I16) == -32768, uint(U16) == 65535));
bool wide = all(bvec4(I32 == -2000000000, U32 == 4000000000u, I64 == -(1l << 40), U64 == (1ul << 62) + 1ul));
bool rest = all(bvec4(B, float(F16) == 1.5, F32 == 0.1, F64 == 0.1lf));
y[i] = 3 * x[i] + float(narrow && wide && rest);)");
  write_spec(
      "constants: {B: true, I8: -128, U8: 255, I16: -32768, U16: 65535, I32: -2e9, 6: 4e9,"
      "I64: -2 ** 40, U64: 2 ** 62 + 1, F16: 1.5, F32: 0.1, F64: 0.1}, bind: {x: x, y: y}");
  expect_right();
}

TEST_F(Interfaces, PushAndUniformBlocksNest) {
  write_glsl(kBuffers + R"(
struct Tap { int shift; vec3 weights; };
layout(push_constant) uniform Push { uint first; uvec3 size; Tap tap; float list[3]; } p;
layout(set = 1, binding = 0) uniform Settings { float padded[2]; Tap taps[2]; mat2 basis; bool on; };)",
             R"(bool right = p.first == 7 && p.size == uvec3(64, 2, 3) && p.tap.shift == -1 &&
  p.tap.weights == vec3(1, 2, 3) && p.list[2] == 0.25 && padded[1] == 9 && taps[1].shift == 5 &&
  taps[1].weights.z == 8 && basis[0] == vec2(1, 2) && basis[1] == vec2(3, 4) && on;
y[i] = 3 * x[i] + float(right);)");
  write_spec(
      "args: {first: 7, size: [n, 2, 3], tap: {shift: -1, weights: [1, 2, 3]}, list: [0, 0, 0.25],"
      "padded: [0, 9], taps: [{shift: 0, weights: [0, 0, 0]}, {shift: 5, weights: [6, 7, 8]}],"
      "basis: [[1, 2], [3, 4]], on: true}, bind: {x: x, y: y}");
  expect_right();
}

TEST_F(Interfaces, AMismatchWithTheShaderIsRefusedAtItsLine) {
  write_glsl(kBuffers + R"(layout(push_constant) uniform Push { uint count; vec2 terms; };
layout(constant_id = 0) const uint SHIFT = 0;)",
             "if (i < count) y[i] = terms.x * x[i + SHIFT] + terms.y;");
  const std::string args = "args: {count: n, terms: [3, 1]}, ";
  const std::string bind = "bind: {x: x, y: y}, ";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {bind + "args: {terms: [3, 1]}", "count"},
      {bind + "args: {count: n, terms: [3, 1], cuont: 1}", "cuont"},
      {bind + "args: {count: -1, terms: [3, 1]}", "-1"},
      {bind + "args: {count: 0.5, terms: [3, 1]}", "0.5"},
      {bind + "args: {count: n, terms: [3, 1, 0]}", "terms"},
      {bind + args + "constants: {SHFIT: 0}", "SHIFT"},
      {bind + args + "constants: {SHIFT: 2 ** 32}", "4294967296"},
      {args + "bind: {y: y}", "binding 0"},
      {args + "bind: {x: x, y: y, 5: x}", "5"}};
  for (const auto& [kernel, cause] : mistakes) {
    write_spec(kernel);
    EXPECT_THAT(refusal_of(), AllOf(HasSubstr("s.yaml:3"), HasSubstr(cause))) << kernel;
  }
}

TEST_F(Interfaces, TexelBuffersAreReadAndWritten) {
  write_glsl(R"(layout(binding = 0) uniform samplerBuffer x;
layout(binding = 1, r32f) uniform writeonly imageBuffer y;)",
             "imageStore(y, int(i), vec4(3 * texelFetch(x, int(i)).x + 1));");
  write_spec("bind: {x: x, y: y}");
  expect_right();
}

TEST_F(Interfaces, SetsMayHaveGapsAndBindingsMayAlias) {
  write_glsl(R"(layout(binding = 3) readonly buffer X { float x[]; };
layout(binding = 3) readonly buffer X4 { vec4 x4[]; };
layout(set = 2, binding = 10) readonly buffer Bits { uint bits[]; };
layout(set = 2, binding = 1) buffer Y { float y[]; };)",
             "y[i] = x[i] + x4[i / 4][i % 4] + uintBitsToFloat(bits[i]) + 1;");
  write_spec("bind: {3: x, 2.10: x, 2.1: y}");
  expect_right();
}

TEST_F(Interfaces, DeviceAddressesReachTensorsThatAreNotBound) {
  write_glsl(R"(#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(push_constant) uniform Push { Floats halves[2]; Floats y; };)",
             "y.at[i] = 3 * (i < 32 ? halves[0].at[i] : halves[1].at[i - 32]) + 1;");
  write_spec("args: {halves: [address(x), address(x) + 4 * 32], y: address(y)}");
  expect_right();
  EXPECT_TRUE(rows_of("s.yaml").at(0).time);
}

TEST_F(Interfaces, InPlaceStartsFromTheInputOnEveryRun) {
  write_glsl("layout(binding = 0) buffer Y { float y[]; };", "y[i] = 3 * y[i] + 1;");
  write_spec("in_place: {y: x}, bind: {y: y}");
  expect_right("s.yaml");
}

TEST_F(Interfaces, PassesShareScratchInOrder) {
  write_glsl(kBuffers + R"(layout(binding = 2) buffer Work { float work[]; };
layout(binding = 3) buffer Count { uint count; };
layout(constant_id = 0) const bool LAST = false;)",
             R"(if (LAST) y[i] = work[63 - i] + count / 64;
else { work[63 - i] = 3 * x[i]; atomicAdd(count, 1); })");
  write_spec(
      "scratch: {work: {shape: n, type: f32}, count: {shape: 1, type: u32, fill: 0}},"
      "bind: {x: x, y: y, work: work, count: count},"
      "passes: [{constants: {LAST: false}}, {constants: {LAST: true}}]");
  expect_right("s.yaml");
}

TEST_F(Interfaces, EachOfSeveralOutputsIsJudged) {
  write_glsl(kAllTypes + kBuffers + R"(layout(binding = 2) buffer Small { int8_t small[]; };
layout(binding = 3) buffer Large { uint large[]; };
layout(constant_id = 0) const uint SLIP = 0;)",
             "y[i] = 3 * x[i] + 1; small[i] = int8_t(x[i]); large[i] = 4000000000u + i + SLIP;");
  write_spec("tune: {slip: 0}, constants: {SLIP: slip}, bind: {0: x, 1: y, 2: small, 3: large}",
             R"(tensors: {small: {shape: n, type: i8}, large: {shape: n, type: u32}}
reference: |
  y[i] = 3 * x[i] + 1
  small[i] = x[i]
  large[i] = 4e9 + i)");
  expect_right();
  EXPECT_THAT(rows_of("check s.yaml --slip 1", 1).at(0).reason, HasSubstr("large"));
}

TEST_F(Interfaces, ViewsAndAbsentTensorsAreBoundAsDeclared) {
  write_glsl(kBuffers + R"(layout(binding = 2) readonly buffer Bias { float bias[]; };
layout(constant_id = 0) const bool BIASED = false;)",
             "y[2 * i + 1] = x[5 + i / 8 + i % 8 * 8] + (BIASED ? bias[0] : 0);");
  write_spec("constants: {BIASED: biased}, bind: {x: x, y: y, bias: bias}",
             R"(params: {biased: true}
tensors:
  x: {view: [8, 8], strides: [1, 8], offset: 5}
  y: {strides: 2, offset: 1}
  bias: {shape: n, strides: 0, type: f32, where: biased}
inputs:
  biases: bias[i] = 7
reference: y[i] = x[i] + bias[i]
cases: [{biased: [true, false]}])");
  expect_right();
}

TEST_F(Interfaces, AKernelMayReadNothing) {
  write_glsl("layout(binding = 0) buffer Y { float y[]; };", "y[i] = i;");
  write_spec("bind: {y: y}", "tensors: {x: ~}\ninputs: ~\nreference: y[i] = i");
  expect_right("s.yaml");
}

}  // namespace
}  // namespace vkbench::testing
