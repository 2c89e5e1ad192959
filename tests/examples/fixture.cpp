#include "fixture.h"

#include <fmt/format.h>

#include "result/csv.h"

namespace vkbench::testing {

UserTest::UserTest() {
  folder_.write("op.yaml", R"(params: {n: 64}
tensors:
  x: {shape: [n], type: f32}
  y: {shape: [n], type: f32}
inputs:
  whole: x[i] = floor(uniform(-100, 100))
reference: y[i] = 3 * x[i] + 1
tolerance: 0
)");
}

void UserTest::write_spec(const std::string& kernel, const std::string& top) const {
  folder_.write("s.yaml", fmt::format("extends: op.yaml\n"
                                      "kernel_defaults: {{shader: k.comp, groups: 1}}\n"
                                      "kernels: {{k: {{{}}}}}\n{}",
                                      kernel, top));
}

void UserTest::write_glsl(const std::string& declarations, const std::string& body) const {
  folder_.write("k.comp", fmt::format("#version 450\n{}\nlayout(local_size_x = 64) in;\n"
                                      "void main() {{ uint i = gl_GlobalInvocationID.x; {} }}\n",
                                      declarations, body));
}

std::vector<Row> UserTest::rows_of(const std::string& arguments, int exit_code) const {
  const Outcome outcome = folder_.run("vkbench " + arguments + " --csv -");
  EXPECT_EQ(outcome.exit_code, exit_code) << arguments << "\n" << outcome.err << outcome.out;
  std::vector<Row> rows = parse_saved_results(outcome.out, arguments).rows;
  EXPECT_FALSE(rows.empty()) << arguments;
  return rows;
}

void UserTest::expect_right(const std::string& arguments) const {
  for (const Row& row : rows_of(arguments)) {
    EXPECT_EQ(name_of(row.status), "ok") << describe_variant(row) << ": " << row.reason;
  }
}

std::string UserTest::refusal_of(const std::string& arguments) const {
  const Outcome outcome = folder_.run("vkbench " + arguments);
  EXPECT_EQ(outcome.exit_code, 2) << arguments << "\n" << outcome.err << outcome.out;
  return outcome.err;
}

}  // namespace vkbench::testing
