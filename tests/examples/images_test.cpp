// `check` runs each of these on the device and on the simulator.

#include <fmt/format.h>

#include "fixture.h"

namespace vkbench::testing {
namespace {

using ::testing::Each;
using ::testing::Field;

class Images : public UserTest {
 protected:
  // Writes s.yaml, for one workgroup that covers 5 x 7 texels.
  void write_op(const std::string& x, const std::string& y, const std::string& reference,
                const std::string& kernel = "bind: {x: x, y: y}") const {
    folder_.write("s.yaml", fmt::format(R"(tensors:
  x: {{{}}}
  y: {{{}}}
inputs:
  whole: x[r, c, k] = floor(uniform(1, 100))
reference: |
  y[r, c, k] = {}
tolerance: 4
kernel_defaults: {{shader: k.comp, groups: 1}}
kernels: {{k: {{{}}}}}
)",
                                        x, y, reference, kernel));
  }

  void write_shader(const std::string& declarations, const std::string& body) const {
    folder_.write("k.comp",
                  fmt::format("#version 450\n{}\nlayout(local_size_x = 7, local_size_y = 5) in;\n"
                              "void main() {{ ivec2 at = ivec2(gl_GlobalInvocationID); {} }}\n",
                              declarations, body));
  }

  static std::string image(const std::string& type, int channels = 4) {
    return fmt::format("shape: [5, 7, {}], type: {}, image: 2d", channels, type);
  }

  const std::string storage_ = R"(layout(binding = 0, rgba32f) uniform image2D x;
                                  layout(binding = 1, rgba32f) uniform image2D y;)";
  const std::string sampled_ = R"(layout(binding = 0) uniform sampler2D x;
                                  layout(binding = 1, rgba32f) uniform image2D y;)";
};

struct Format {
  std::string name;
  std::string type;
  int channels;
  std::string prefix;  // Of GLSL's image types.
};

void PrintTo(const Format& format, std::ostream* out) { *out << format.name; }

class ImageFormats : public Images, public ::testing::WithParamInterface<Format> {};

TEST_P(ImageFormats, AreStoredToAndFetched) {
  const auto& [name, type, channels, prefix] = GetParam();
  write_op(image(type, channels), image(type, channels), "2 * x[4 - r, c, k] - x[r, c, k] + 100");
  // Read as floats, whole numbers are fractions of the type's greatest.
  const std::string hundred = !prefix.empty() || type.starts_with('f') ? "100"
                              : type == "u16"                          ? "100.0 / 65535"
                                                                       : "100.0 / 32767";
  write_shader(fmt::format("layout(binding = 0) uniform {0}sampler2D x;\n"
                           "layout(binding = 1, {1}) uniform writeonly {0}image2D y;",
                           prefix, name),
               "imageStore(y, at, 2 * texelFetch(x, ivec2(at.x, 4 - at.y), 0) + " + hundred +
                   " - texelFetch(x, at, 0));");
  expect_right();
}

INSTANTIATE_TEST_SUITE_P(
    Each, ImageFormats,
    ::testing::Values(Format{"rgba32f", "f32", 4, ""}, Format{"r32f", "f32", 1, ""},
                      Format{"rg16f", "f16", 2, ""}, Format{"rgba16", "u16", 4, ""},
                      Format{"r16_snorm", "i16", 1, ""}, Format{"rgba32i", "i32", 4, "i"},
                      Format{"rg16ui", "u16", 2, "u"}),
    ::testing::PrintToStringParamName());

TEST_F(Images, AViewLaysATensorOutInThreeDimensions) {
  const std::string volume = "shape: [5, 7, 8], view: [5, 7, 2, 4], type: f32, image: 3d";
  write_op(volume, volume, "x[r, c, (k + 4) % 8] + 2");
  write_shader(R"(layout(binding = 0) uniform sampler3D x;
                  layout(binding = 1, rgba32f) uniform image3D y;)",
               "for (int k = 0; k < imageSize(y).x; ++k) imageStore(y, ivec3(k, at), "
               "texelFetch(x, ivec3(1 - k, at), 0) + textureSize(x, 0).x);");
  expect_right();
}

TEST_F(Images, SamplersAddressWhatLiesOutside) {
  write_shader(sampled_,
               "imageStore(y, at, textureLod(x, (at + vec2(2.5, 0.5)) / vec2(7, 5), 0));");
  for (const auto& [address, reference] :
       {std::pair{"clamp", "x[r, min(c + 2, 6), k]"},
        {"repeat", "x[r, (c + 2) % 7, k]"},
        {"mirror", "x[r, min(c + 2, 11 - c), k]"},
        {"border", "select(c < 5, x[r, min(c + 2, 6), k], 0)"}}) {
    write_op(image("f32") + fmt::format(", sampler: {{address: {}}}", address), image("f32"),
             reference);
    expect_right();
  }
}

TEST_F(Images, ASeparateSamplerFilters) {
  folder_.write("k.hlsl", R"(Texture2D<float4> x : register(t0);
      SamplerState smooth : register(s0);
      RWTexture2D<float4> y : register(u0);
      [numthreads(8, 4, 1)] void main(uint2 at : SV_DispatchThreadID) {
        y[at] = x.SampleLevel(smooth, (at + float2(1, 0.5)) / float2(8, 4), 0);
      })");
  write_op("shape: [4, 8, 4], type: f16, image: 2d, sampler: linear",
           "shape: [4, 8, 4], type: f16, image: 2d", "(x[r, c, k] + x[r, min(c + 1, 7), k]) / 2",
           "shader: k.hlsl, bind: {x: x, smooth: x, y: y}");
  expect_right();
}

TEST_F(Images, ATexelLeftUnwrittenIsWrong) {
  write_op(image("f32"), image("f32"), "x[r, c, k]");
  write_shader(storage_, "if (at != ivec2(3, 2)) imageStore(y, at, imageLoad(x, at));");
  EXPECT_THAT(rows_of("check s.yaml", 1), Each(Field(&Row::reason, HasSubstr("y[2, 3, 0]"))));
}

TEST_F(Images, AnInputMustStayAsItWas) {
  write_op(image("f32"), image("f32"), "x[r, c, k]");
  write_shader(storage_, "imageStore(y, at, imageLoad(x, at)); imageStore(x, at, vec4(0));");
  EXPECT_THAT(rows_of("s.yaml --sanitize off", 1), Each(Field(&Row::reason, HasSubstr("input"))));
}

TEST_F(Images, TheSimulatorFindsARace) {
  write_op(image("f32"), image("f32"), "x[r, c, k]");
  write_shader(storage_,
               "imageStore(y, at, imageLoad(x, at)); imageStore(y, at.yy, imageLoad(y, at.yy));");
  EXPECT_THAT(rows_of("s.yaml", 1), Each(Field(&Row::fault_kind, FaultKind::race)));
}

TEST_F(Images, AReadOutsideIsDefinedOnlyWithRobustAccess) {
  write_shader(storage_, "imageStore(y, at, imageLoad(x, at + ivec2(1, 0)).xxxx);");
  const std::string reference = "select(c < 6, x[r, min(c + 1, 6), 0], 0)";
  write_op(image("f32"), image("f32"), reference);
  EXPECT_THAT(rows_of("s.yaml", 1), Each(Field(&Row::reason, HasSubstr("outside"))));
  write_op(image("f32"), image("f32"), reference, "bind: {x: x, y: y}, robust: true");
  expect_right();
}

TEST_F(Images, AreTimedColdAndSavedAndLoaded) {
  write_op(image("f32"), image("f32"), "x[r, c, k] + 1");
  write_shader(sampled_, "imageStore(y, at, texelFetch(x, at, 0) + 1);");
  EXPECT_TRUE(rows_of("s.yaml --cache cold --save first").at(0).time);
  expect_right("s.yaml --seed 7 --load x=first/x.npy --expect y=first/y.npy");
}

TEST_F(Images, AMismatchIsNamed) {
  write_shader(storage_, "imageStore(y, at, imageLoad(x, at));");
  write_op("shape: [5, 7, 4], type: f32", image("f32"), "1");
  EXPECT_THAT(refusal_of(), HasSubstr("'x' needs `image: 2d`"));
  write_op(image("f16"), image("f32"), "1");
  EXPECT_THAT(refusal_of(), HasSubstr("declared as 4 x f32, but 'x' is 4 x f16"));
  write_op(image("f32", 3), image("f32"), "1");
  EXPECT_THAT(refusal_of(), HasSubstr("1, 2 or 4 channels, not 3"));
}

}  // namespace
}  // namespace vkbench::testing
