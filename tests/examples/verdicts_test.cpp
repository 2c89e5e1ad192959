// Specs on which a verdict or a time could mislead.
#include <fmt/format.h>

#include "fixture.h"

namespace vkbench::testing {
namespace {

using ::testing::Not;

class Verdicts : public UserTest {
 protected:
  Verdicts() {
    write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
    write_spec("bind: {x: x, y: y}");
  }

  void write_kernels(const std::string& kernels, const std::string& top = "") const {
    folder_.write("s.yaml", fmt::format("extends: op.yaml\nkernel_defaults: {{shader: k.comp, "
                                        "groups: 1, bind: {{x: x, y: y}}}}\nkernels: {{{}}}\n{}",
                                        kernels, top));
  }

  Outcome run(const std::string& command, int exit_code = 0) const {
    Outcome outcome = folder_.run(command);
    EXPECT_EQ(outcome.exit_code, exit_code) << command << "\n" << outcome.out << outcome.err;
    return outcome;
  }
};

TEST_F(Verdicts, OnlyTimesOnTheSameDataAreRanked) {
  write_glsl(kBuffers,
             "float s = x[i]; for (int k = 0; k < 200 * int(x[i]); ++k) s = s * s + 2; y[i] = s < "
             "-200 ? 0 : 3 * x[i] + 1;");
  write_kernels("slow_data: {}, fast_data: {skip_inputs: [large]}",
                "inputs: {large: 'x[i] = 100', whole: 'x[i] = 0'}");
  EXPECT_THAT(run("vkbench s.yaml").out,
              AllOf(HasSubstr("1  slow_data"), HasSubstr("-  fast_data")));
  run("vkbench tune s.yaml --table t.json");
  EXPECT_THAT(folder_.read("t.json"), AllOf(HasSubstr("slow_data"), Not(HasSubstr("fast_data"))));
}

TEST_F(Verdicts, AKernelThatRunsOnNothingFailsACheck) {
  write_kernels("sound: {}, ruled_out: {where: device.shared_bytes > 2 ** 30}");
  const Row row = rows_of("check s.yaml", 3).at(1);
  EXPECT_EQ(row.kernel, "ruled_out");
  EXPECT_EQ(row.status, Status::unsupported);
  expect_right("check s.yaml --kernel sound");
}

TEST_F(Verdicts, DoublesHave24BitsAtAnyMagnitude) {
  write_glsl(
      "layout(binding = 0) buffer X { double x[]; }; layout(binding = 1) buffer Y { double y[]; };",
      "y[i] = x[i] * x[i] * double(FACTOR);");
  write_spec("tune: {factor: [1, 0, -1000000]}, defines: {FACTOR: $(factor)}, bind: {x: x, y: y}",
             "tensors: {x: {type: f64}, y: {type: f64}}\ninputs: {whole: 'x[i] = uniform(1, 2) * "
             "1e-30'}\nreference: y[i] = x[i] ** 2\ntolerance: 1");
  expect_right("check s.yaml --factor 1");
  for (const Row& row : rows_of("check s.yaml --factor 0,-1000000", 1)) {
    EXPECT_EQ(row.fault_kind, FaultKind::wrong_values);
  }
}

TEST_F(Verdicts, AClampedReferenceIsNamed) {
  write_glsl(
      "layout(binding = 0) buffer X { uint x[]; }; layout(binding = 1) buffer Y { uint y[]; };",
      "y[i] = x[i] + x[i];");
  write_spec("bind: {x: x, y: y}",
             "tensors: {x: {type: u32}, y: {type: u32}}\ninputs: {whole: 'x[i] = 3e9'}\nreference: "
             "y[i] = 2 * x[i]");
  EXPECT_THAT(rows_of("check s.yaml", 1).at(0).reason,
              HasSubstr("6000000000, which overflows the type"));
}

TEST_F(Verdicts, FlushedHalvesAreNamed) {
  write_glsl(
      "layout(binding = 0) buffer X { float x[]; }; layout(binding = 1) buffer Y { uint y[]; };",
      "if (i < 32) y[i] = packHalf2x16(vec2(x[i] < 6e-5 ? 0 : x[i]));");
  write_spec(
      "bind: {x: x, y: y}",
      "tensors: {y: {type: f16}}\ninputs: {whole: 'x[i] = 2 ** -16'}\nreference: y[i] = x[i]");
  EXPECT_THAT(rows_of("check s.yaml", 1).at(0).reason, HasSubstr("flushes f16 subnormals"));
}

TEST_F(Verdicts, AGatherSaysHowManyBytesItMoves) {
  const std::string table = "tensors: {x: {shape: [2 ** 24]}}\n";
  write_spec("bind: {x: x, y: y}", table);
  EXPECT_TRUE(rows_of("s.yaml").at(0).notes.contains(Note::outruns_copy));
  write_spec("bind: {x: x, y: y}", table + "bytes: 8 * n");
  const Row row = rows_of("s.yaml").at(0);
  EXPECT_NEAR(row.gb_per_s.value() * row.time.value().us * 1e3, 512, 5);
}

TEST_F(Verdicts, AnOverriddenToleranceIsInEveryReport) {
  write_glsl(kBuffers, "y[i] = uintBitsToFloat(floatBitsToUint(3 * x[i] + 1) + 2);");
  rows_of("check s.yaml --tolerance 1", 1);
  EXPECT_EQ(rows_of("check s.yaml --tolerance 2").at(0).tolerance_override, 2);
  EXPECT_THAT(
      run("vkbench s.yaml --tolerance 2 --markdown md --junit xml --html html --json json").out,
      HasSubstr("--tolerance 2"));
  for (const char* report : {"md", "xml", "html", "json"}) {
    EXPECT_THAT(folder_.read(report), ::testing::ContainsRegex("--tolerance 2|tolerance_override"))
        << report;
  }
}

TEST_F(Verdicts, WhatIsReplacedIsKeptAsABackup) {
  folder_.write("tuning.h", "// Written by hand.\n");
  run("vkbench s.yaml --csv rows.csv; cp rows.csv first.csv; vkbench tune s.yaml --csv rows.csv "
      "--header tuning.h");
  EXPECT_EQ(folder_.read("rows.csv.bak"), folder_.read("first.csv"));
  EXPECT_EQ(folder_.read("tuning.h.bak"), "// Written by hand.\n");
}

TEST_F(Verdicts, ACompareOfOtherDevicesFailsInEveryFormat) {
  run("vkbench s.yaml --csv a.csv; sed s/llvmpipe/other/ a.csv >b.csv");
  EXPECT_THAT(
      run("vkbench compare a.csv b.csv --csv csv --markdown md --junit xml --html html", 4).out,
      AllOf(HasSubstr("1 not compared"), Not(HasSubstr("Passed"))));
  for (const char* report : {"csv", "md", "xml", "html"}) {
    EXPECT_THAT(folder_.read(report), HasSubstr("not compared")) << report;
  }
  EXPECT_THAT(folder_.read("xml"), HasSubstr("<failure"));
}

TEST_F(Verdicts, ABroadcastInputIsTheSameInEveryRun) {
  write_glsl(kBuffers, "y[i] = x[i];");
  write_spec("bind: {x: x, y: y}",
             "tensors: {x: {shape: [2 ** 16, n], strides: [0, 1]}}\ninputs: {whole: 'x[r, c] = "
             "uniform(0, 1)'}\nreference: y[i] = x[7, i]");
  for (const std::string folder : {"a", "b", "c"}) {
    expect_right("check s.yaml --save " + folder);
    EXPECT_EQ(folder_.read(folder + "/y.npy"), folder_.read("a/y.npy"));
  }
}

}  // namespace
}  // namespace vkbench::testing
