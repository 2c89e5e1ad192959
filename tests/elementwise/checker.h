#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench::testing {

// Validates a built-in operation on just the problems that the flags give. Unlike a plain run, it
// spends no time on timing.
inline std::vector<Row> check_only(const Sandbox& sandbox, const std::string& op,
                                   const std::string& flags) {
  sandbox.write(
      "bare.yaml",
      "extends: " + op + "\ninherit_kernels: true\ncases: ~\nkernels: {vector: {cases: ~}}");
  const Outcome outcome = sandbox.run(fmt::format("vkbench check bare.yaml {} --csv y.csv", flags));
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  return read_results(sandbox.path("y.csv"));
}

}  // namespace vkbench::testing
