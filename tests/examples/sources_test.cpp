#include "fixture.h"
#include "shader/shader.h"

namespace vkbench::testing {
namespace {

using Sources = UserTest;

TEST_F(Sources, GlslTakesIncludesDefinesAndAnEntryPoint) {
  folder_.write("my shaders/k.comp", R"(#version 450
#include "buffers.glsl"
#include "offset.glsl"
layout(local_size_x = 64) in;
void affine() { y[gl_GlobalInvocationID.x] = FACTOR * x[gl_GlobalInvocationID.x] + OFFSET; })");
  folder_.write("my shaders/buffers.glsl", kBuffers);
  folder_.write("común/offset.glsl", "const TYPE OFFSET = 1.0;\n");
  write_spec("entry: affine, defines: {FACTOR: $(6 / 2), TYPE: $(f32)}, bind: {x: x, y: y}");
  expect_right("check s.yaml -I 'my shaders' -I común");
  EXPECT_THAT(refusal_of(), AllOf(HasSubstr("s.yaml:2"), HasSubstr("k.comp"), HasSubstr("-I")));
}

TEST_F(Sources, HlslTakesRegistersAConstantBufferAndHalves) {
  folder_.write("k.hlsl", R"(
StructuredBuffer<TYPE> source : register(t0);
RWBuffer<float> result : register(u0);
cbuffer Settings : register(b0) { float unused; float2 terms; };
[numthreads(THREADS, 1, 1)]
void affine(uint3 id : SV_DispatchThreadID) {
  result[id.x] = terms.x * float(source[id.x]) + terms.y;
})");
  write_spec(
      "shader: k.hlsl, entry: affine, tune: {threads: [16, 64]}, groups: n // threads,"
      "defines: {THREADS: $(threads), TYPE: $(f16)}, args: {unused: 0, terms: [3, 1]},"
      "bind: {source: x, result: y}",
      "tensors: {x: {type: f16}}");
  expect_right();
}

TEST_F(Sources, PrebuiltSpirvRunsWithoutItsNames) {
  write_glsl(kBuffers + "layout(constant_id = 7) const float FACTOR = 0;",
             "y[i] = FACTOR * x[i] + 1;");
  const std::vector<std::uint32_t> words = compile_shader({folder_.path("k.comp").string()}).spirv;
  folder_.write("k.spv", {reinterpret_cast<const char*>(words.data()), 4 * words.size()});
  write_spec("shader: k.spv, constants: {7: 3}, bind: {0: x, 1: y}");
  expect_right();
}

TEST_F(Sources, EveryTargetRunsOptimisedOrNot) {
  write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
  for (const std::string minor : {"0", "1", "2", "3"}) {
    write_spec("target: vulkan1." + minor +
               ", tune: {tidy: [true, false]}, optimize: tidy, bind: {x: x, y: y}");
    expect_right();
  }
}

TEST_F(Sources, RobustAccessReadsZeroPastTheEnd) {
  write_glsl(kBuffers, "y[i] = 3 * x[i] + 1 + x[i + 1000000];");
  write_spec("robust: true, bind: {x: x, y: y}");
  expect_right();
}

TEST_F(Sources, RteMakesAStoreToF16CorrectlyRounded) {
  write_glsl(R"(#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float16_t y[]; };)",
             "y[i] = float16_t(x[i]);");
  write_spec("float_controls: [rte16], bind: {x: x, y: y}", R"(tensors: {y: {type: f16}}
inputs:
  reals: x[i] = uniform(1, 2)
reference: y[i] = x[i])");
  expect_right();
}

TEST_F(Sources, WhatTheDeviceLacksIsUnsupportedAndNamed) {
  write_glsl("#extension GL_EXT_shader_atomic_float : require\n" + kBuffers +
                 "layout(binding = 2) buffer Total { double total; };",
             "atomicAdd(total, double(x[i])); y[i] = 3 * x[i] + 1;");
  write_spec("scratch: {t: {shape: 1, type: f64, fill: 0}}, bind: {x: x, y: y, total: t}");
  Row row = rows_of("s.yaml", 3).at(0);
  EXPECT_EQ(name_of(row.status), "unsupported");
  EXPECT_THAT(row.reason, HasSubstr("Float64AtomicAdd"));

  write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
  write_spec("float_controls: denorm_preserve, bind: {x: x, y: y}");
  row = rows_of("s.yaml", 3).at(0);
  EXPECT_EQ(name_of(row.status), "unsupported");
  EXPECT_THAT(row.reason, HasSubstr("DenormPreserve"));
}

TEST_F(Sources, ACompileErrorShowsTheFileAndLine) {
  folder_.write("broken.glsl", "\n\nfloat f() { return missing; }\n");
  write_glsl("#include \"broken.glsl\"\n" + kBuffers, "y[i] = f();");
  write_spec("bind: {x: x, y: y}");
  EXPECT_THAT(refusal_of(), AllOf(HasSubstr("broken.glsl:3"), HasSubstr("missing")));
}

TEST_F(Sources, OneVariantThatDoesNotCompileLeavesTheOthers) {
  write_glsl(kBuffers + "#if BROKEN\n#error too wide\n#endif", "y[i] = 3 * x[i] + 1;");
  write_spec("tune: {broken: [1, 0]}, defines: {BROKEN: $(broken)}, bind: {x: x, y: y}");
  const std::vector<Row> rows = rows_of("s.yaml", 1);
  EXPECT_EQ(rows.size(), 2);
  for (const Row& row : rows) {
    const bool broken = value_of(row.tunables, "broken") == "1";
    EXPECT_EQ(name_of(row.status), broken ? "error" : "ok");
    EXPECT_THAT(row.reason, HasSubstr(broken ? "k.comp:6" : ""));
  }
}

}  // namespace
}  // namespace vkbench::testing
