#include "compiling.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;

class Footprints : public Compiling {
 protected:
  // The constants 0 to 3 are the workgroup's width, A, B and ON.
  ShaderSource with_shared(const std::string& length) const {
    return glsl(R"(
        layout(local_size_x_id = 0, local_size_y = 2) in;
        layout(constant_id = 1) const int A = 1;
        layout(constant_id = 2) const int B = 1;
        layout(constant_id = 3) const bool ON = false;
        layout(binding = 0) buffer Y { float y[]; };
        shared float values[)" +
                length + R"(];
        void main() { values[gl_LocalInvocationIndex] = y[0]; barrier(); y[1] = values[0]; })");
  }

  static Specialization with(std::int32_t a, std::int32_t b) {
    return {
        {0, 48}, {1, static_cast<std::uint32_t>(a)}, {2, static_cast<std::uint32_t>(b)}, {3, 1}};
  }
};

TEST_F(Footprints, WorkgroupSizeFollowsItsConstantOnEveryTarget) {
  ShaderSource source = with_shared("A");
  for (const std::uint32_t minor : {0, 2, 3}) {
    source.vulkan_minor = minor;
    EXPECT_THAT(footprint_of(compile_shader(source), with(5, 1)),
                FieldsAre(ElementsAre(48, 2, 1), 20, IsEmpty(), IsEmpty()));
  }
}

TEST_F(Footprints, ArrayLengthsAreFolded) {
  const std::vector<std::pair<std::string, std::uint64_t>> lengths{
      {"gl_WorkGroupSize.x * gl_WorkGroupSize.y + 1", 97},
      {"(gl_WorkGroupSize * 2u).x", 96},
      {"(A + 3) / 4", 5},
      {"9 + A / B", 6},
      {"9 + A % B", 6},
      {"uint(A) % 5u + 1u", 3},
      {"(A << 2 | 1) ^ 4", 65},
      {"9 + (B >> 1)", 6},
      {"A > B ? A : 2", 17},
      {"uint(A) > uint(B) ? A : 2", 2},
      {"ON != !(A < B) ? 4 : 3", 3},
      {"A > 0 ? 7 : 1 + 8 / (A - 17)", 7},
      {"int(int64_t(B) * -4000000000l / 1000000000l) + 9", 29}};
  for (const auto& [expression, length] : lengths) {
    EXPECT_EQ(footprint_of(compile_shader(with_shared(expression)), with(17, -5)).shared_bytes,
              4 * length)
        << expression;
  }
}

TEST_F(Footprints, StructsCountAndUnusedArraysDoNot) {
  const Shader shader = compile_shader(glsl(R"(
      struct Pair { float16_t key; vec2 value; };
      shared Pair pairs[10][3];
      shared float unused[100];
      layout(binding = 0) buffer Y { vec2 y; };
      void main() { y = pairs[gl_LocalInvocationIndex][1].value; })"));
  EXPECT_EQ(footprint_of(shader, {}).shared_bytes, 30 * 12);
}

TEST_F(Footprints, ConstantsThatBreakTheModuleAreRefused) {
  const Shader shader = compile_shader(with_shared("A / B"));
  const auto refused = [&](const Specialization& constants, const char* cause) {
    EXPECT_THAT([&] { footprint_of(shader, constants); },
                ThrowsMessage<CompileError>(HasSubstr(cause)));
  };
  refused(with(1, 2), "make an array's length 0");
  refused(with(-4, 2), "make an array's length -2");
  refused(with(1, 0), "leave an array's length undefined");
  refused({{0, 0}}, "make the workgroup size 0");
}

}  // namespace
}  // namespace vkbench::testing
