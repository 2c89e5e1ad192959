#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench {

using ::testing::HasSubstr;

// A folder with work.yaml, whose variants cost next to nothing unless given `--steps`.
class CommandTest : public ::testing::Test {
 protected:
  CommandTest() {
    for (const char* name : {"work.yaml", "work.comp"}) {
      std::filesystem::copy(testing::source_path("tests/cli") / name, box.path(name));
    }
  }

  testing::Outcome expect_exit(int code, const std::string& command) const {
    testing::Outcome outcome = box.run(command);
    EXPECT_EQ(outcome.exit_code, code) << command << "\n" << outcome.out << outcome.err;
    return outcome;
  }

  void expect_refusal(int code, const std::string& command, const std::string& message) const {
    EXPECT_THAT(expect_exit(code, command).err, HasSubstr(message)) << command;
  }

  std::vector<Row> rows_of(const std::string& command, int code = 0) const {
    expect_exit(code, command + " --csv rows.csv");
    return read_results(box.path("rows.csv"));
  }

  testing::Sandbox box;
};

}  // namespace vkbench
