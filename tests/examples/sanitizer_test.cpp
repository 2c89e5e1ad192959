// The simulator as its users meet it. tests/simulator has what it finds.
#include <fmt/format.h>

#include "fixture.h"

namespace vkbench::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::Not;

class Sanitizer : public UserTest {
 protected:
  // It is right on lavapipe, whose lanes go in step.
  Sanitizer() {
    write_glsl(
        kBuffers + "layout(constant_id = 0) const bool WAITS = false; shared float tile[64];",
        "\ntile[i ^ 1] = x[i ^ 1];\nif (WAITS) barrier();\ny[i] = 3 * tile[i] + 1; // <b>&```\n");
    write_spec(bind_);
  }

  static std::vector<std::string> devices_of(const std::vector<Row>& rows) {
    std::vector<std::string> devices;
    devices.reserve(rows.size());
    for (const Row& row : rows) {
      devices.push_back(row.device_kind == DeviceKind::simulator ? row.device : "device");
    }
    return devices;
  }

  const std::string bind_ = "bind: {x: x, y: y}";
};

TEST_F(Sanitizer, AFindingReachesEveryReportWithItsLines) {
  const Outcome outcome =
      folder_.run("vkbench s.yaml --markdown md --junit xml --html html --csv csv");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out,
              HasSubstr("\n    k.comp:8   invocation 1 writes  tile[i ^ 1] = x[i ^ 1];\n"));
  for (const char* report : {"md", "xml", "html", "csv"}) {
    EXPECT_THAT(folder_.read(report), AllOf(HasSubstr("race on shared tile[0]"),
                                            HasSubstr("k.comp:8"), HasSubstr("k.comp:10")))
        << report;
  }
  EXPECT_THAT(folder_.read("html"), Not(HasSubstr("<b>&`")));
  EXPECT_THAT(folder_.read("md"), HasSubstr("``````text"));
  const Row row = rows_of("s.yaml --time-wrong", 1).at(0);
  EXPECT_EQ(row.fault_kind, FaultKind::race);
  EXPECT_FALSE(row.time);
}

TEST_F(Sanitizer, WithoutLinesItNamesTheInstruction) {
  ASSERT_EQ(folder_.run(VKBENCH_GLSLANG " -V k.comp -o k.spv").exit_code, 0);
  write_spec(bind_ + ", shader: k.spv");
  EXPECT_THAT(rows_of("s.yaml", 1).at(0).reason,
              ::testing::ContainsRegex("k.spv +invocation 0 reads +%[0-9]+ = OpLoad at byte 0x"));
  for (const std::string debug : {"-g", "-gVS"}) {
    ASSERT_EQ(folder_.run(VKBENCH_GLSLANG " -V k.comp -o k.spv " + debug).exit_code, 0);
    EXPECT_THAT(rows_of("s.yaml --device sim32", 1).at(0).reason,
                ::testing::ContainsRegex("k.comp:8 +invocation 1 writes +tile"))
        << debug;
  }
}

TEST_F(Sanitizer, AllowTurnsOneKindIntoANote) {
  write_spec(bind_ + ", allow: [race]");
  const Row row = rows_of("s.yaml").at(0);
  EXPECT_TRUE(row.time && row.notes.contains(Note::allowed));
  EXPECT_EQ(row.reason, "allowed: race at k.comp:8 and k.comp:10");
  write_spec(bind_ + ", allow: [out_of_range]");
  rows_of("s.yaml", 1);
  write_spec(bind_ + ", allow: [wrong_values]");
  EXPECT_THAT(refusal_of(), HasSubstr("unknown kind of finding 'wrong_values'"));
}

TEST_F(Sanitizer, CanBeSwitchedOff) {
  EXPECT_FALSE(rows_of("s.yaml --sanitize off").at(0).coverage);
  EXPECT_THAT(refusal_of("s.yaml --sanitize some"), HasSubstr("sample"));
  EXPECT_THAT(refusal_of("s.yaml --sanitize off --device sim32"), HasSubstr("would run nothing"));
}

TEST_F(Sanitizer, TuneNeverPicksAVariantWithAFinding) {
  write_spec(bind_ + ", tune: {waits: [false, true]}, constants: {WAITS: waits}");
  EXPECT_EQ(folder_.run("vkbench tune s.yaml --table t.json").exit_code, 1);
  EXPECT_THAT(folder_.read("t.json"), HasSubstr("\"waits\": true"));
}

TEST_F(Sanitizer, ACheckAddsTheSubgroupsOfGpus) {
  write_glsl("#extension GL_KHR_shader_subgroup_basic : require\n" + kBuffers,
             "y[i] = 3 * x[i] + float(gl_SubgroupInvocationID < 32);");
  const std::vector<Row> rows = rows_of("check s.yaml", 1);
  ASSERT_THAT(devices_of(rows), ElementsAre("device", "sim32", "sim64"));
  EXPECT_THAT(rows, ElementsAre(Field(&Row::status, Status::ok), Field(&Row::status, Status::ok),
                                Field(&Row::fault_kind, FaultKind::wrong_values)));
  EXPECT_EQ(folder_.run(rows[2].replay).exit_code, 1);
}

TEST_F(Sanitizer, AKernelForGpusAloneIsCheckedWithoutOne) {
  write_spec(bind_ +
             ", constants: {WAITS: true}, where: device.subgroup_size == 64 and not device.is_cpu");
  EXPECT_THAT(devices_of(rows_of("check s.yaml")), ElementsAre("sim64"));
}

TEST_F(Sanitizer, ACheckResumesAndComparesByDevice) {
  write_spec(bind_ + ", constants: {WAITS: true}");
  EXPECT_EQ(folder_
                .run("vkbench check s.yaml --csv a.csv && head -n 3 a.csv >b.csv && vkbench check "
                     "s.yaml --csv b.csv --resume && cmp a.csv b.csv")
                .exit_code,
            0);
  EXPECT_THAT(
      folder_.run("vkbench check s.yaml --sanitize off --csv c.csv; vkbench compare c.csv a.csv")
          .out,
      HasSubstr("Passed: 2 new, 1 same"));
}

TEST_F(Sanitizer, EverySimulatorRunsWithNoDriver) {
  write_spec(bind_ + ", constants: {WAITS: true}");
  for (int size = 4; size <= 128; size *= 2) {
    EXPECT_EQ(
        folder_
            .run(fmt::format(
                "VK_DRIVER_FILES=none VK_ICD_FILENAMES=none vkbench s.yaml --device sim{}", size))
            .exit_code,
        0);
  }
  EXPECT_THAT(folder_.run("vkbench s.yaml --device sim48").err, HasSubstr("sim4, sim8"));
  EXPECT_THAT(folder_.run("vkbench tune s.yaml --device sim32").err,
              HasSubstr("nothing can be timed"));
}

TEST_F(Sanitizer, ALargeProblemIsSampledToItsLastWorkgroup) {
  write_glsl(kBuffers, "if (i <= LAST) y[i] = 3 * x[i] + 1;");
  write_spec(bind_ +
             ", tune: {more: [0, 1]}, defines: {LAST: $(n - 1 + more)}, groups: n // 64 + 1");
  const std::vector<Row> rows = rows_of("check s.yaml --n 4000000", 1);
  for (const Row& row : rows) {
    EXPECT_EQ(row.fault_kind, value_of(row.tunables, "more") == "1"
                                  ? std::optional(FaultKind::out_of_range)
                                  : std::nullopt);
    EXPECT_LT(row.coverage.value().simulated, 20000);
    EXPECT_EQ(row.coverage.value().workgroups, 62501);
  }
  EXPECT_EQ(rows_of("s.yaml --n 4000000 --more 0 --sanitize all").at(0).coverage.value().simulated,
            62501);
}

TEST_F(Sanitizer, ALaterPassStartsFromTheDevicesBuffers) {
  write_glsl(kBuffers +
                 "layout(binding = 2) buffer Order { uint order[]; }; layout(constant_id = 0) "
                 "const int LATE = 0;",
             "if (LATE == 0) order[i] = i + 1; else { const uint k = order[order.length() - 1 - i] "
             "- LATE; y[k] = 3 * x[k] + 1; }");
  write_spec(
      "tune: {late: [1, 2]}, bind: {x: x, y: y, order: order}, groups: n // 64, scratch: {order: "
      "{shape: [n], type: u32}}, passes: [{constants: {LATE: 0}}, {constants: {LATE: late}}]");
  const std::vector<Row> rows = rows_of("s.yaml --n 2097152", 1);
  EXPECT_THAT(rows, ElementsAre(Field(&Row::reason, Not(HasSubstr("simulated in full"))),
                                Field(&Row::fault_kind, FaultKind::out_of_range)));
  EXPECT_EQ(rows.at(0).status, Status::ok);
  EXPECT_THAT(rows_of("s.yaml --n 2097152 --late 1 --device sim32 --sanitize sample").at(0).reason,
              HasSubstr("its outputs weren't compared"));
}

TEST_F(Sanitizer, RobustnessExcusesBuffersAlone) {
  write_glsl(kBuffers + "shared float tile[64];",
             "tile[i + SKEW] = x[i + 64]; y[i] = 3 * x[i] + 1;");
  write_spec(bind_ + ", robust: true, tune: {skew: [0, 1]}, defines: {SKEW: $(skew)}");
  EXPECT_THAT(rows_of("s.yaml", 1),
              ElementsAre(Field(&Row::status, Status::ok),
                          Field(&Row::reason, HasSubstr("past the end of shared tile"))));
}

TEST_F(Sanitizer, AnEndlessLoopEndsInAMessage) {
  write_glsl(kBuffers, "\nwhile (x[i] < 1000) y[i] = 0;");
  const Row row = rows_of("s.yaml --device sim32 --timeout 3", 1).at(0);
  EXPECT_EQ(row.fault_kind, FaultKind::timeout);
  EXPECT_THAT(row.reason, HasSubstr("still in the loop at k.comp:8"));
  EXPECT_THAT(rows_of("s.yaml --device sim32 --sanitize sample").at(0).reason,
              HasSubstr("the simulator's budget ran out"));
}

TEST_F(Sanitizer, ItJudgesWhatWasNotWrittenOrShouldNotHaveBeen) {
  write_glsl(
      "layout(binding = 0) buffer X { float x[]; }; layout(binding = 1) buffer Y { float y[]; };",
      "if (FAULT != 0 || i > 0) y[2 * i] = 3 * x[i] + 1; if (FAULT == 1) x[i] = 0.5; if (FAULT == "
      "2 && i == 0) y[1] = 0;");
  write_spec(bind_ + ", tune: {fault: 0..3}, defines: {FAULT: $(fault)}",
             "tensors: {y: {strides: [2]}}");
  EXPECT_THAT(rows_of("s.yaml --device sim8", 1),
              ElementsAre(Field(&Row::fault_kind, FaultKind::not_written),
                          Field(&Row::fault_kind, FaultKind::input_changed),
                          Field(&Row::fault_kind, FaultKind::write_into_gap),
                          Field(&Row::status, Status::ok)));
}

}  // namespace
}  // namespace vkbench::testing
