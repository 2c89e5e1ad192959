#include <bit>

#include "compiling.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;
using enum ScalarType::Kind;
using Reflection = Compiling;

auto member(const char* name, ScalarType type, std::vector<std::uint32_t> offsets) {
  return FieldsAre(name, FieldsAre(type.kind, type.bytes), std::move(offsets), StartsWith("_m"));
}

TEST_F(Reflection, BlocksAreFlattenedToScalars) {
  const Interface interface = compile_shader(glsl(R"(
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference) buffer Floats { vec2 at[]; };
      struct Tap { int16_t shift; float weight; };
      layout(push_constant) uniform P { uvec3 size; Tap taps[2]; Floats y[2]; double d; } p;
      layout(set = 1, binding = 2) uniform U { float a[2][2]; mat2 m; layout(row_major) mat2 t; };
      void main() { p.y[1].at[0].x = a[1][0]; })"))
                                  .interface;
  EXPECT_EQ(interface.push_constants.bytes, 56);
  EXPECT_THAT(interface.push_constants.members,
              ElementsAre(member("size", {unsigned_integer, 4}, {0, 4, 8}),
                          member("taps[0].shift", {signed_integer, 2}, {12}),
                          member("taps[0].weight", {real, 4}, {16}),
                          member("taps[1].shift", {signed_integer, 2}, {20}),
                          member("taps[1].weight", {real, 4}, {24}),
                          member("y", {address, 8}, {32, 40}), member("d", {real, 8}, {48})));
  const Binding& uniform = interface.bindings.at(0);
  EXPECT_EQ(uniform.set, 1);
  EXPECT_EQ(uniform.kind, Binding::Kind::uniform);
  EXPECT_THAT(uniform.block.members, ElementsAre(member("a", {real, 4}, {0, 16, 32, 48}),
                                                 member("m", {real, 4}, {64, 68, 80, 84}),
                                                 member("t", {real, 4}, {96, 112, 100, 116})));
}

TEST_F(Reflection, ScalarLayoutIsAllowed) {
  const Shader shader = compile_shader(glsl(R"(
      #extension GL_EXT_scalar_block_layout : require
      layout(binding = 0, scalar) buffer Y { vec3 y[]; };
      void main() { y[1] = y[0]; })"));
  EXPECT_EQ(error_of(file("a.spv", bytes_of(shader))), "compiled");
}

TEST_F(Reflection, AliasesMergeAndUnusedBindingsAreMarked) {
  ShaderSource source = glsl(R"(
      layout(binding = 0) readonly buffer X { float x[]; };
      layout(binding = 0) readonly buffer X4 { vec4 x4[]; };
      layout(binding = 1) buffer Y { float data[]; } y;
      layout(binding = 2) buffer Z { uint data[]; } z;
      layout(binding = 3) uniform sampler2D ignored;
      void main() { y.data[0] = x4[0].y; })");
  for (const bool optimize : {true, false}) {
    source.optimize = optimize;
    const auto bindings = compile_shader(source).interface.bindings;
    ASSERT_EQ(bindings.size(), 4);
    EXPECT_THAT(bindings[0].names, UnorderedElementsAre("x", "X", "x4", "X4"));
    EXPECT_THAT(bindings[1].names, ElementsAre("y", "Y"));
    EXPECT_TRUE(bindings[0].used && !bindings[0].writable);
    EXPECT_TRUE(bindings[1].used && bindings[1].writable);
    EXPECT_FALSE(bindings[2].used || bindings[3].used);
  }
}

TEST_F(Reflection, TexelBuffersGiveTheirFormat) {
  const Interface interface = compile_shader(glsl(R"(
      layout(binding = 0) uniform usamplerBuffer x;
      layout(binding = 1, rgba16f) uniform imageBuffer y;
      void main() { imageStore(y, 0, vec4(texelFetch(x, imageSize(y)))); })"))
                                  .interface;
  const Binding& x = interface.bindings.at(0);
  const Binding& y = interface.bindings.at(1);
  EXPECT_EQ(x.kind, Binding::Kind::uniform_texel);
  EXPECT_FALSE(x.format);
  EXPECT_THAT(x.element, Optional(FieldsAre(unsigned_integer, 4)));
  EXPECT_EQ(y.kind, Binding::Kind::storage_texel);
  EXPECT_THAT(y.format, Optional(FieldsAre(FieldsAre(real, 2), 4, false)));
  EXPECT_TRUE(interface.reads_buffer_length);
}

TEST_F(Reflection, HlslRegistersDoNotCollide) {
  const auto bindings = compile_shader(file("a.hlsl", R"(
      StructuredBuffer<float> a : register(t0);
      Buffer<float> b : register(t1);
      RWStructuredBuffer<float> c : register(u0);
      RWStructuredBuffer<float> d : register(u1);
      RWBuffer<float> e : register(u0, space1);
      cbuffer Constants : register(b0) { uint n; float3 v; }
      [numthreads(1, 1, 1)] void main() { c[n] = a[0]; d[0] = b[0]; e[0] = v.y; })"))
                            .interface.bindings;
  std::vector<std::string> slots;
  slots.reserve(bindings.size());
  for (const Binding& binding : bindings) {
    slots.push_back(std::to_string(binding.set) + "." + std::to_string(binding.binding) +
                    (binding.writable ? " rw " : " ") + PrintToString(binding.names));
  }
  EXPECT_THAT(
      slots, ElementsAre(R"(0.0 { "a" })", R"(0.1 { "b" })", R"(0.100 rw { "c" })",
                         R"(0.101 rw { "d" })", R"(0.200 { "Constants" })", R"(1.100 rw { "e" })"));
  EXPECT_THAT(bindings.at(4).block.members, ElementsAre(member("n", {unsigned_integer, 4}, {0}),
                                                        member("v", {real, 4}, {4, 8, 12})));
}

TEST_F(Reflection, HlslKeepsExplicitBindingsAndNumbersTheRest) {
  const auto bindings = compile_shader(file("a.hlsl", R"(
      [[vk::binding(3)]] RWStructuredBuffer<float> y;
      ByteAddressBuffer x;
      [numthreads(1, 1, 1)] void main() { y[0] = x.Load(0); })"))
                            .interface.bindings;
  EXPECT_THAT(bindings, ElementsAre(Field(&Binding::binding, 0), Field(&Binding::binding, 3)));
}

TEST_F(Reflection, ConstantsHaveOneEntryForEachId) {
  const Shader shader = compile_shader(glsl(R"(
      layout(local_size_x_id = 0, local_size_y_id = 5) in;
      layout(constant_id = 0) const uint BLOCK = 32;
      layout(constant_id = 1) const bool FAST = true;
      layout(constant_id = 2) const double SCALE = 0.1LF;
      layout(constant_id = 3) const int8_t SHIFT = int8_t(-2);
      void main() {})"));
  EXPECT_THAT(
      shader.interface.constants,
      ElementsAre(FieldsAre(0, "BLOCK", FieldsAre(unsigned_integer, 4), 32),
                  FieldsAre(1, "FAST", FieldsAre(boolean, 4), 1),
                  FieldsAre(2, "SCALE", FieldsAre(real, 8), std::bit_cast<std::uint64_t>(0.1)),
                  FieldsAre(3, "SHIFT", FieldsAre(signed_integer, 1), 0xFE),
                  FieldsAre(5, "", FieldsAre(unsigned_integer, 4), 1)));
  EXPECT_FALSE(shader.interface.reads_buffer_length);
}

TEST_F(Reflection, LoopsAndLengthsAreNoticed) {
  const Interface interface = compile_shader(glsl(R"(
      layout(binding = 0) buffer Y { float y[]; };
      void main() { for (int i = 0; i < y.length(); ++i) { y[i] = 0; } })"))
                                  .interface;
  EXPECT_TRUE(interface.reads_buffer_length);
}

TEST_F(Reflection, ImagesOfOtherKindsAreRefused) {
  EXPECT_THAT(error_of(glsl("layout(binding = 0, r32f) uniform imageCube y;\n"
                            "void main() { imageStore(y, ivec3(0), vec4(0)); }")),
              AllOf(StartsWith("a.comp: 'y' "), HasSubstr("cube")));
}

}  // namespace
}  // namespace vkbench::testing
