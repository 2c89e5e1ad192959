#include "fixture.h"

namespace vkbench::testing {
namespace {

using ::testing::ElementsAre;

class Problems : public UserTest {
 protected:
  Problems() {
    write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
    write_spec("bind: {x: x, y: y}", R"(params: {row_count: 1, cols: 2, gain: 1.0, masked: false}
require: cols != 13
cases: [{row_count: 3, cols: 5}, {row_count: 7, cols: 9}])");
  }

  std::vector<std::string> problems_of(const std::string& arguments) const {
    std::vector<std::string> problems;
    for (const Row& row : rows_of(arguments + " --sanitize off")) {
      problems.push_back(std::string(value_of(row.params, "row_count"))
                             .append(" ")
                             .append(value_of(row.params, "cols"))
                             .append(" ")
                             .append(value_of(row.params, "gain")));
    }
    return problems;
  }

  std::string refusal_of_table(const std::string& table) const {
    folder_.write("t.csv", table);
    return refusal_of("check s.yaml --problems t.csv");
  }
};

TEST_F(Problems, CasesAndTablesDoNotMultiply) {
  folder_.write("t.csv", "row_count,cols\n3,5\n7,9\n3,5\n");
  for (const std::string command : {"", "tune", "check"}) {
    for (const std::string flag : {"--cases", "--problems t.csv"}) {
      EXPECT_THAT(problems_of(std::string(command).append(" s.yaml ").append(flag)),
                  ElementsAre("3 5 1.0", "7 9 1.0"))
          << command << flag;
    }
  }
  EXPECT_THAT(problems_of("check s.yaml --problems t.csv --cols 4"),
              ElementsAre("3 4 1.0", "7 4 1.0"));
}

TEST_F(Problems, ATableIsReadAsSpreadsheetsSaveIt) {
  for (const char* table : {"row_count,cols,gain\n3,4096,0.5\n7,,\n",
                            "\xef\xbb\xbfsep=;\r\nLayer;Row "
                            "Count;COLS;gain;masked\r\nq;3;4096;0,5;FALSE\r\n;;;;\r\nk;7;;;\r\n",
                            "Shapes of a model\n\n\"--row-count\"\tcols\tgain\n 3 "
                            "\t\"4,096\"\t0.5\nrow_count\tcols\tgain\n7"}) {
    folder_.write("t.csv", table);
    EXPECT_THAT(problems_of("check s.yaml --problems t.csv"), ElementsAre("3 4096 0.5", "7 2 1.0"))
        << table;
  }
  folder_.write("t.csv", "cols\n5\n6\n");
  EXPECT_THAT(problems_of("check s.yaml --problems t.csv"), ElementsAre("1 5 1.0", "1 6 1.0"));
}

TEST_F(Problems, ABadTableNamesItsLine) {
  EXPECT_THAT(refusal_of_table("row_count,col\n1,2\n"),
              HasSubstr("t.csv:1: the column 'col' is no param; did you mean 'cols'?"));
  EXPECT_THAT(refusal_of_table("cols\n1\n1.5\n"), HasSubstr("t.csv:3: expected an integer"));
  EXPECT_THAT(refusal_of_table("cols\n1\n13\n"),
              AllOf(HasSubstr("t.csv:3: "), HasSubstr("requires `cols != 13`")));
  EXPECT_THAT(refusal_of_table("cols,gain\n\"1,500\",2\n"), HasSubstr("t.csv:2: '1,500' could be"));
  EXPECT_THAT(refusal_of_table("cols,gain\n1,500,2\n"),
              HasSubstr("t.csv:2: this row has more cells"));
  EXPECT_THAT(refusal_of_table("1,2\n"), HasSubstr("no header names a param"));
  EXPECT_THAT(refusal_of_table("cols\n"), HasSubstr("no problems"));
  EXPECT_THAT(refusal_of("s.yaml --problems t.csv --csv t.csv"), HasSubstr("t.csv"));
  EXPECT_EQ(folder_.read("t.csv"), "cols\n");
}

}  // namespace
}  // namespace vkbench::testing
