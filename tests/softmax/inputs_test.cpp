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
      Bench().run(std::string(kTextbook) + "--fault 1..14 --rows 1,70 --cols 203,1500,20000", 1);
  EXPECT_EQ(rows.size(), 84);
  for (const Row& row : rows) {
    EXPECT_EQ(row.status, Status::wrong) << describe_problem(row) << ": " << describe_variant(row);
  }
}

TEST(Inputs, RaiseNoFalseAlarm) {
  for (const std::string flags :
       {"--block-size 1 --cols 2,1500", "--block-size 64 --cols 2,1500,20000"}) {
    EXPECT_THAT(Bench().run(kTextbook + flags + " --fault 0 --rows 4"),
                Each(Field(&Row::status, Status::ok)));
  }
}

// One running sum over the whole row loses 0.11% of it.
TEST(Inputs, AdmitNoErrorOfATenthOfAPercent) {
  for (const std::string flags :
       {"--fault 0 --block-size 1 --cols 20000", "--fault 15 --cols 151936,1000000"}) {
    EXPECT_THAT(Bench().run(kTextbook + flags + " --rows 2", 1),
                Each(Field(&Row::status, Status::wrong)));
  }
}

}  // namespace
}  // namespace vkbench::testing
