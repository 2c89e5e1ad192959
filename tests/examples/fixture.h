#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "result/row.h"
#include "support/sandbox.h"

namespace vkbench::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;

// The folder holds op.yaml, which is y = 3 x + 1 on 64 small whole numbers, and so exact.
class UserTest : public ::testing::Test {
 protected:
  UserTest();

  // Writes s.yaml: op.yaml with a kernel of these keys, by default k.comp in one workgroup.
  void write_spec(const std::string& kernel, const std::string& top = "") const;

  // Writes k.comp. `i` is the element's index.
  void write_glsl(const std::string& declarations, const std::string& body) const;

  // Runs vkbench with these arguments, and expects this exit code and at least one row.
  std::vector<Row> rows_of(const std::string& arguments, int exit_code = 0) const;
  void expect_right(const std::string& arguments = "check s.yaml") const;

  // The message of a run that must exit with 2.
  std::string refusal_of(const std::string& arguments = "check s.yaml") const;

  Sandbox folder_;
};

inline const std::string kBuffers = R"(
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };
)";

}  // namespace vkbench::testing
