#include "expr/schedule.h"

#include <gtest/gtest.h>

#include "expr/hoisting.h"

namespace vkbench::testing {
namespace {

// The bytes of all of a program's temporaries, as they are scheduled. `sizes` has their shapes.
double bytes_of_temporaries(const std::string& statements,
                            const std::map<std::string, Shape>& sizes) {
  const Targets none;
  tiles::Workload workload{.max_work = 1e13, .targets = &none};
  const Program program(statements, {});
  for (const Statement& statement : program.statements()) {
    const Shape& shape = sizes.at(statement.target);
    tiles::Graph graph = workload.lower(tiles::hoist(statement, shape, workload), shape);
    tiles::Array& array = workload.add_temporary(statement.target, DType::f64, shape);
    workload.add_statement(std::move(graph), array);
    workload.tensors[statement.target] = &array;
  }
  double bytes = 0;
  for (const tiles::Stage& stage : tiles::schedule(workload.jobs, 1 << 24)) {
    for (const tiles::Stage::Member& member : stage.members) {
      bytes += stage.bytes_of(member);
    }
  }
  return bytes;
}

TEST(Schedule, NeverHoldsAttentionsScoresWhole) {
  const std::string attention = R"(
      q[b, h, i, d] = h + i + d
      s[b, h, i, j] = sum_over(d < 128, q[b, h, i, d] * q[b, h // 4, j, d])
      m[b, h, i] = max_over(j < 4096, s[b, h, i, j])
      p[b, h, i, j] = exp(s[b, h, i, j] - m[b, h, i])
      y[b, i, h, d] = sum_over(j < 4096, p[b, h, i, j] * q[b, h // 4, j, d]))";
  for (const std::int64_t batch : {1, 2}) {
    const std::int64_t heads = 32 / batch;
    const Shape scores{batch, heads, 4096, 4096};
    EXPECT_LT(bytes_of_temporaries(attention, {{"q", {batch, heads, 4096, 128}},
                                               {"s", scores},
                                               {"m", {batch, heads, 4096}},
                                               {"p", scores},
                                               {"y", {batch, 4096, heads, 128}}}),
              0x1p30);
  }
}

}  // namespace
}  // namespace vkbench::testing
