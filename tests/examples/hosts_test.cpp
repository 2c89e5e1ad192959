// What an engine's host does for its shaders, and a spec does in its place.

#include "fixture.h"

namespace vkbench::testing {
namespace {

using ::testing::Each;
using ::testing::Field;
using Hosts = UserTest;

const std::string kBinds = "bind: {0: x, 1: y}";

TEST_F(Hosts, AShaderWithNoWorkgroupSizeNeedsOne) {
  folder_.write("k.comp",
                "#version 450" + kBuffers +
                    "void main() { uint i = gl_GlobalInvocationID.x; y[i] = 3 * x[i] + 1; }");
  write_spec(kBinds + ", groups: 64");
  EXPECT_THAT(refusal_of(), HasSubstr("local_size"));
  write_spec(kBinds + ", tune: {size: [8, 64]}, local_size: [size], groups: 64 // size");
  expect_right();
}

TEST_F(Hosts, AWorkgroupSizeOfItsOwnIsNotOverridden) {
  write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
  write_spec(kBinds + ", local_size: [32]");
  EXPECT_THAT(refusal_of(), HasSubstr("a workgroup size of its own"));
}

TEST_F(Hosts, APreludeSuppliesTheVersionAndKeepsTheLineNumbers) {
  folder_.write("k.comp", kBuffers +
                              "layout(local_size_x = 64) in;\n"
                              "void main() { y[I] = GAIN * x[I + SLIP] + 1; }");
  write_spec(kBinds +
             R"yaml(, tune: {slip: 0}, prelude: "#version 450\n#define GAIN $(1 + 2)\n)yaml"
             R"yaml(#define I gl_GlobalInvocationID.x\n#define SLIP $(slip)")yaml");
  expect_right();
  EXPECT_THAT(rows_of("s.yaml --slip 1", 1), Each(Field(&Row::reason, HasSubstr("k.comp:5"))));
}

TEST_F(Hosts, APreludeSeesTheWorkgroupSize) {
  folder_.write("index.glsl",
                "uint index() { return gl_WorkGroupSize.x - 1 - gl_LocalInvocationID.x; }");
  folder_.write("k.comp",
                "#version 450" + kBuffers + "void main() { y[index()] = 3 * x[index()] + 1; }");
  write_spec(kBinds + R"(, local_size: [64], prelude: '#include "index.glsl"')");
  expect_right();
}

TEST_F(Hosts, HlslIsNamedAsSuchAndItsTypedBuffersFollowTheirTensors) {
  folder_.write("k.comp", R"(Buffer<float> x : register(t0); RWBuffer<float> y : register(u0);
      [numthreads(64, 1, 1)] void main(uint i : SV_DispatchThreadID) { y[i] = 3 * x[i] + 1; }
      #define NO_NEWLINE)");
  write_spec("language: hlsl, bind: {x: x, y: y}", "tensors: {x: {type: f16}, y: {type: f16}}");
  expect_right();
}

TEST_F(Hosts, APathPicksAmongModulesBuiltElsewhere) {
  write_glsl(kBuffers, "y[i] = GAIN * x[i] + 1;");
  ASSERT_EQ(folder_
                .run("for gain in 2 3; do " VKBENCH_GLSLANG
                     " -V -DGAIN=$gain k.comp -o k_$gain.spv; done")
                .exit_code,
            0);
  write_spec(kBinds + ", tune: {gain: 3}, shader: k_$(gain).spv");
  expect_right();
  EXPECT_EQ(rows_of("s.yaml --gain 2", 1).at(0).status, Status::wrong);
  folder_.write("k.slang", "");
  write_spec(kBinds + ", shader: k.slang");
  EXPECT_THAT(refusal_of(), AllOf(HasSubstr("slangc"), HasSubstr("$(")));
}

TEST_F(Hosts, AnArrayOfDescriptorsTakesAList) {
  write_glsl("layout(binding = 0) buffer B { float v[]; } b[3];",
             "b[1].v[i] = 1; for (int k = 0; k < 2; ++k) b[k + 1].v[i] = (k + 1) * b[0].v[i] + "
             "b[1].v[i];");
  const std::string scratch = "scratch: {t: {shape: [n], type: f32}}, ";
  write_spec(scratch + "bind: {0: [x, t, y]}");
  expect_right();
  write_spec(scratch + "bind: {0: [x, y]}");
  EXPECT_THAT(refusal_of(), HasSubstr("takes 3 tensors, and is given 2"));
}

TEST_F(Hosts, ABindingTakesAPartOfATensorAndNoMore) {
  write_glsl(kBuffers, "if (i < x.length()) y[i] = 3 * x[i] + 1;");
  const auto halves = [](const std::string& bytes) {
    return "for: k < 2, bind: {0: {tensor: x, offset: 128 * k, bytes: 128}, "
           "1: {tensor: y, offset: 128 * k, bytes: " +
           bytes + "}}";
  };
  write_spec(halves("128"));
  expect_right();
  write_spec(halves("124"));
  EXPECT_THAT(rows_of("check s.yaml", 1), Each(Field(&Row::fault_kind, FaultKind::out_of_range)));
  write_spec(halves("132"));
  EXPECT_THAT(refusal_of(), HasSubstr("no buffer with 132 bytes from byte 128"));
}

TEST_F(Hosts, AnInputLoadsAFileThatItsStatementsSee) {
  write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
  write_spec(kBinds);
  rows_of("check s.yaml --sanitize off --save data");
  const auto with = [&](const std::string& load) {
    write_spec(kBinds,
               "tensors: {z: {shape: [n], type: f32}}\nreference: y[i] = z[i]\n"
               "inputs: {whole: ~, saved: {load: {" +
                   load + "}, fill: 'z[i] = 3 * x[i] + 1'}}");
  };
  with("x: data/x.npy");
  expect_right();
  with("x: data/none.npy");
  EXPECT_THAT(refusal_of(), HasSubstr("none.npy"));
  with("y: data/x.npy");
  EXPECT_THAT(refusal_of(), HasSubstr("no input tensor 'y'"));
}

TEST_F(Hosts, RepeatedPassesAddIntoAFilledOutputAndAreEachTimed) {
  write_glsl(kBuffers + "layout(push_constant) uniform A { float gain; float bias; };",
             "y[i] += gain * x[i] + bias;");
  const std::string passes =
      kBinds +
      ", passes: [{for: k < 2, passes: [{for: j < k + 1, args: {gain: 1, bias: 0}}]}, "
      "{args: {gain: 0, bias: 1}}]";
  write_spec(passes, "tensors: {y: {fill: 0}}");
  expect_right();
  const Row row = rows_of("s.yaml").at(0);
  ASSERT_THAT(row.pass_us, AllOf(::testing::SizeIs(4), Each(::testing::Gt(0))));
  const double total = row.time.value_or(Timing{}).us;
  EXPECT_NEAR(row.pass_us[0] + row.pass_us[1] + row.pass_us[2] + row.pass_us[3], total,
              total / 100);
  write_spec(passes);
  EXPECT_EQ(rows_of("s.yaml", 1).at(0).status, Status::wrong);
}

TEST_F(Hosts, TooManyPassesAreRefused) {
  write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
  write_spec(kBinds + ", for: k < 2 ** 40");
  EXPECT_THAT(refusal_of(), HasSubstr("limited to 1024 passes"));
}

TEST_F(Hosts, ScratchStartsAsACopyInEveryRun) {
  write_glsl(
      "layout(binding = 0) buffer X { float x[]; }; layout(binding = 1) buffer Y { float y[]; };",
      "x[i] *= 3; y[i] = x[i] + 1;");
  write_spec("scratch: {work: {from: x}}, bind: {0: work, 1: y}");
  expect_right();
  expect_right("s.yaml");
}

class Indirect : public UserTest {
 protected:
  void write_passes(const std::string& count) const {
    folder_.write("count.comp",
                  "#version 450\nlayout(local_size_x = 1) in;\n"
                  "layout(binding = 0) buffer C { uint c[]; };\n"
                  "void main() { c[1] = " +
                      count + "; c[2] = c[3] = 1; }");
    write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
    folder_.write("s.yaml", R"(extends: op.yaml
params: {n: 192}
kernels:
  k:
    scratch: {counts: {shape: [4], type: u32}}
    passes:
      - {shader: count.comp, bind: {0: counts}, groups: 1}
      - {shader: k.comp, bind: {0: x, 1: y}, groups: {from: counts, offset: 4}}
)");
  }
};

TEST_F(Indirect, AnEarlierPassGivesTheGrid) {
  write_passes("3");
  expect_right();
  expect_right("s.yaml");
  write_passes("2");
  EXPECT_THAT(rows_of("check s.yaml", 1), Each(Field(&Row::reason, HasSubstr("y[128]"))));
}

TEST_F(Indirect, AGridPastTheLimitsNeverRuns) {
  write_passes("0xffffffffu");
  for (const std::string flags : {"", "--sanitize off", "--device sim32"}) {
    EXPECT_EQ(rows_of("s.yaml " + flags, 1).at(0).fault_kind, FaultKind::invalid_grid) << flags;
  }
}

}  // namespace
}  // namespace vkbench::testing
