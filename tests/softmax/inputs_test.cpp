// The inputs and the tolerance of softmax, between them, tell a sound shader from a faulty one.
#include <gmock/gmock.h>

#include "bench.h"

namespace vkbench::testing {
namespace {

using ::testing::Each;
using ::testing::Field;

const char* const kTextbook = "$SOURCE/tests/softmax/textbook.yaml ";

TEST(Inputs, ExposeEveryFaultEvenInOneRow) {
  const std::vector<Row> rows =
      Bench().run(std::string(kTextbook) + "--fault 1..13 --rows 1,70 --cols 203,1500,20000", 1);
  EXPECT_EQ(rows.size(), 78);
  for (const Row& row : rows) {
    EXPECT_EQ(row.status, Status::wrong) << describe_problem(row) << ": " << describe_variant(row);
  }
}

TEST(Inputs, RaiseNoFalseAlarm) {
  const std::vector<Row> rows = Bench().run(
      std::string(kTextbook) + "--fault 0 --block-size 1,64 --rows 4 --cols 2,1500,20000");
  EXPECT_EQ(rows.size(), 6);
  EXPECT_THAT(rows, Each(Field(&Row::status, Status::ok)));
}

}  // namespace
}  // namespace vkbench::testing
