#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;

constexpr const char* kNegate = R"(#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float SIGN = -1;
layout(push_constant) uniform Args { uint numElements; };
layout(binding = 0) buffer Source { TYPE source[]; };
layout(binding = 1) buffer Result { TYPE result[]; };
void main() {
  const uint i = gl_GlobalInvocationID.x;
  if (i < numElements) { result[i] = SIGN * source[i]; }
})";

TEST(Init, AStarterPointsAtItsBlanksAndRunsOnceTheyAreFilled) {
  const Sandbox sandbox;
  sandbox.write("my shaders/it's.comp", kNegate);
  ASSERT_EQ(
      sandbox.run(R"(vkbench init "it's.comp" -I 'my shaders' -D TYPE=float > a.yaml)").exit_code,
      0);
  const Outcome unfilled =
      sandbox.run("grep -n -m1 TODO a.yaml | cut -d: -f1; vkbench a.yaml -I 'my shaders'");
  EXPECT_EQ(unfilled.exit_code, 2);
  EXPECT_THAT(unfilled.err,
              AllOf(HasSubstr("a.yaml:" + std::to_string(std::stoi(unfilled.out)) + ":"),
                    HasSubstr("TODO")));
  const Outcome filled = sandbox.run(
      R"(sed -i 's/= TODO/= -source[i]/; s/\[TODO\]/[cdiv(n, local_size_x)]/' a.yaml
         vkbench check a.yaml -I 'my shaders')");
  EXPECT_EQ(filled.exit_code, 0) << filled.out << filled.err;
}

TEST(Init, LikeAnOperationLeavesOnlyTheGrid) {
  const Sandbox sandbox;
  sandbox.write("neg.comp", kNegate);
  const Outcome outcome = sandbox.run(
      R"(vkbench init neg.comp -DTYPE=float --like neg | sed 's/TODO/cdiv(n, 64)/' > a.yaml
         vkbench a.yaml --n 100 --local-size-x 64)");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(sandbox.read("a.yaml"),
              AllOf(HasSubstr("name: my_neg"),
                    HasSubstr("where: dtype == f32 and out_dtype == f32 and contiguous")));
}

TEST(Init, NamesAndAccessGuideTheGuesses) {
  const Sandbox sandbox;
  sandbox.write("a.hlsl", R"(RWBuffer<float> data : register(u0);
      cbuffer Args : register(b0) { uint nCols; uint rowStride; float inputScale; uint2 shape; }
      [numthreads(8, 4, 1)] void run() { data[nCols] = inputScale; })");
  EXPECT_THAT(sandbox.run("vkbench init a.hlsl").err,
              AllOf(HasSubstr("it has run"), HasSubstr("--entry NAME")));
  EXPECT_THAT(
      sandbox.run("vkbench init a.hlsl --entry run --like softmax").out,
      AllOf(HasSubstr("entry: run"), HasSubstr("nCols: cols"), HasSubstr("rowStride: TODO"),
            HasSubstr("inputScale: scale"), HasSubstr("a list of 2 u32"), HasSubstr("data: y"),
            HasSubstr("in_place:\n      y: x"), HasSubstr("workgroups of 8 x 4")));
}

TEST(Init, AShaderThatNeedsMacrosSaysHowToGiveThem) {
  const Sandbox sandbox;
  sandbox.write("a.comp", kNegate);
  const Outcome outcome = sandbox.run("vkbench init a.comp");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.comp:5: "), HasSubstr("-D NAME=VALUE")));
}

TEST(Init, DraftsWhatAHostSupplies) {
  const Sandbox sandbox;
  sandbox.write("host.txt", "\xef\xbb\xbf  #define TEXEL \\\r\n\tvec4\r\n");
  sandbox.write("a.txt", R"(layout(constant_id = 0) const int UNROLL = 1;
      layout(constant_id = 1) const float bias = 2.5;
      layout(binding = 0) uniform texture2D picture;
      layout(binding = 1) uniform sampler near;
      layout(binding = 2, rg32f) uniform writeonly image3D result;
      void main() {
        const ivec3 at = ivec3(gl_WorkGroupID * gl_WorkGroupSize + gl_LocalInvocationID);
        if (at.x >= imageSize(result).x) return;
        const TEXEL texel = texelFetch(sampler2D(picture, near), at.xy, 0);
        imageStore(result, at, UNROLL * texel + bias);
      })");
  const Outcome outcome = sandbox.run(
      R"(vkbench init a.txt --prelude host.txt --language glsl > a.yaml
         sed -i 's/= TODO/= picture[row, col, channel] + 2.5/
                 s/\[TODO\]/[cdiv(width, local_size_x), height, depth]/' a.yaml
         vkbench check a.yaml)");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err << sandbox.read("a.yaml");
  EXPECT_THAT(sandbox.read("a.yaml"), AllOf(HasSubstr("unroll: [1]"), HasSubstr("bias: 2.5")));
}

TEST(InitCrash, ACompilerThatCrashesGivesAMessage) {
  const testing::Outcome outcome =
      testing::Sandbox().run("vkbench init \"$SOURCE/tests/faults/survival/compiler_crash.hlsl\"");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err,
              ::testing::HasSubstr("compiler_crash.hlsl: the shader compiler crashed"));
}

}  // namespace
}  // namespace vkbench::testing
