#include "cli/fixture.h"

namespace vkbench {
namespace {

using Usage = CommandTest;

TEST_F(Usage, HelpAndListsNeedNoDriver) {
  const auto out = [&](const std::string& words) {
    return expect_exit(0, "VK_DRIVER_FILES=/none vkbench " + words).out;
  };
  EXPECT_THAT(out("--help"), HasSubstr("vkbench compare"));
  EXPECT_THAT(out("--version"), ::testing::MatchesRegex(
                                    "vkbench [0-9.]+\nglslang [0-9.]+, SPIRV-Tools v?20[0-9.]+\n"));
  EXPECT_THAT(out("list"), HasSubstr("log_softmax"));
  EXPECT_THAT(out("list softmax"), HasSubstr("--cache-size"));
  EXPECT_THAT(out("work.yaml --help"),
              ::testing::AllOf(HasSubstr("--steps"), HasSubstr("--resume")));
  EXPECT_THAT(expect_exit(0, "vkbench devices").out, HasSubstr("0: llvmpipe"));
}

TEST_F(Usage, AMisspeltNameGetsTheNearest) {
  expect_refusal(2, "vkbench sofmax", "did you mean 'softmax'?");
  expect_refusal(2, "vkbench work.comp", "vkbench init work.comp");
  expect_refusal(2, "vkbench chek softmax", "did you mean 'check'?");
  expect_refusal(2, "vkbench softmax --colz 5", "did you mean '--cols'?");
  expect_refusal(2, "vkbench softmax --verbos --cols 5", "did you mean '--verbose'?");
  expect_refusal(2, "vkbench work.yaml --kernel dubling", "did you mean 'doubling'?");
  expect_refusal(2, "vkbench work.yaml --input unifrom", "did you mean 'uniform'?");
  expect_refusal(2, "sed -i 's/steps: steps/step: steps/' work.yaml; vkbench work.yaml",
                 "work.yaml:24: work.comp has no argument 'step'; did you mean 'steps'?");
}

TEST_F(Usage, ABadValueNamesItsFlag) {
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--n 0", "n"},
           {"--n -1", "-1"},
           {"--n 1.5", "--n"},
           {"--n ''", "--n: needs a value"},
           {"--n 5, 6", "no spaces"},
           {"--n", "--n: needs a value"},
           {"--csv --n 5", "--csv: needs a value"},
           {"--seed -1", "--seed"},
           {"--timeout 0", "--timeout"},
           {"--cache warm", "--cache"},
           {"--shard 0/2", "--shard"},
           {"--shard 3/2", "no part 3"},
           {"--resume", "--csv"},
           {"--load x", "TENSOR=FILE.npy"},
           {"--load y=work.comp", "no input tensor 'y'"},
           {"--steps -1", "32-bit unsigned integer, and can't hold -1"},
           {"-I nowhere", "not a folder"}}) {
    expect_refusal(2, "vkbench work.yaml " + flags, message);
  }
}

TEST_F(Usage, WhatIsTooLargeIsRefusedWithItsSize) {
  expect_refusal(2, "vkbench work.yaml --n 1e11", "needs 745.1 GiB of device memory");
  expect_refusal(2, "ulimit -v 3000000; vkbench work.yaml --n 2e8", "GiB of host memory");
  const auto rows = rows_of("vkbench work.yaml --n 4e7 --block-size 1024", 3);
  EXPECT_THAT(rows.at(0).reason, HasSubstr("maxStorageBufferRange"));
}

TEST_F(Usage, NoDriverAndNoKernelEndWithThree) {
  expect_refusal(3, "VK_DRIVER_FILES=/none vkbench work.yaml", "no Vulkan driver");
  expect_refusal(3, "vkbench work.yaml --device 7", "no device matches '7'");
  expect_refusal(3, "echo '    where: n < 9' >>work.yaml; vkbench work.yaml --n 5,10", "work n=10");
}

TEST_F(Usage, ABadReportPathIsFoundBeforeTheDeviceIsOpened) {
  for (const char* flags : {"--html no/such.html", "--csv .", "--save work.comp/tensors"}) {
    expect_refusal(2, std::string("VK_DRIVER_FILES=/none vkbench work.yaml ") + flags, "cannot");
  }
  expect_refusal(2, "vkbench work.yaml --csv work.yaml", "work.yaml");
}

TEST_F(Usage, SavingNeverReplacesAFileThatTheRunReads) {
  expect_exit(0, "vkbench check work.yaml --save d");
  const std::string golden = box.read("d/y.npy");
  expect_refusal(2, "vkbench check work.yaml --bias 100 --expect y=d/y.npy --save ./d",
                 "would replace d/y.npy");
  EXPECT_TRUE(box.read("d/y.npy") == golden);
}

TEST_F(Usage, OneSpecCannotHideThatNothingOfAnotherRan) {
  expect_refusal(
      3,
      "{ cat work.yaml; echo '    where: n < 9'; } >never.yaml; vkbench check work.yaml never.yaml",
      "the kernel doubling of never.yaml ran on nothing");
}

TEST_F(Usage, AProblemThatCannotBeBuiltIsShownBesideOneThatCan) {
  expect_exit(0, "sed -i 's/steps: steps,/steps: n - 6,/' work.yaml");
  EXPECT_THAT(expect_exit(1, "vkbench check work.yaml --n 5,6").out, HasSubstr("can't hold -1"));
}

TEST_F(Usage, AReportToStandardOutputByNameAddsToALog) {
  expect_exit(0, "echo earlier >log; vkbench check work.yaml --markdown /dev/stdout >>log");
  EXPECT_THAT(box.read("log"), ::testing::StartsWith("earlier\n"));
}

TEST_F(Usage, AFullDiskAndAClosedPipeEndCleanly) {
  expect_refusal(2, "vkbench check work.yaml --csv /dev/full", "No space left");
  const auto outcome =
      expect_exit(0, "{ sleep 0.2; vkbench check work.yaml; echo $? >code; } | true");
  EXPECT_EQ(box.read("code"), "2\n");
  EXPECT_THAT(outcome.err, HasSubstr("Broken pipe"));
}

}  // namespace
}  // namespace vkbench
