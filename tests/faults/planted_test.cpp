// Each shader in the folders here is the kernel of its name in the spec beside it. Its comments say
// how to run it and what every row of that run must show. The simulator must give the same verdict,
// but for `unsteady`, which reads a clock that it lacks.
//   // run: FLAGS
//   // expect: STATUS REGEX-FOR-THE-REASON
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>

#include "running.h"
#include "support/names.h"

namespace vkbench::testing {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> planted_shaders() {
  const fs::path root = source_path("tests/faults");
  std::vector<std::string> shaders;
  for (const auto& file : fs::recursive_directory_iterator(root)) {
    if (file.path().extension() == ".comp" && file.path().parent_path().filename() != "survival") {
      shaders.push_back(file.path().lexically_relative(root).replace_extension().string());
    }
  }
  std::ranges::sort(shaders);
  return shaders;
}

class Planted : public ::testing::TestWithParam<std::string> {};

TEST_P(Planted, IsReportedAsItsCommentsSay) {
  const fs::path shader = GetParam();
  std::ifstream file(source_path("tests/faults/" + GetParam() + ".comp"));
  const Sandbox sandbox;
  Sweep sweep;
  int expectations = 0;
  for (std::string comment, key, rest; file >> comment >> key && comment == "//";) {
    std::getline(file, rest);
    if (key == "run:") {
      sweep = run_kernels(sandbox, shader.parent_path(), shader.filename(), rest);
      if (sweep.exit_code != 3) {
        const Outcome simulated = sandbox.run(fmt::format(
            "vkbench \"$SOURCE/tests/faults/{}/spec.yaml\" --device sim8 --kernel {} {}",
            shader.parent_path().string(), shader.filename().string(), rest));
        EXPECT_EQ(simulated.exit_code, shader.filename() == "unsteady" ? 3 : sweep.exit_code)
            << simulated.out << simulated.err;
      }
    } else if (key == "expect:") {
      ++expectations;
      const std::string status = rest.substr(1, rest.find(' ', 1) - 1);
      EXPECT_EQ(sweep.exit_code, status == "ok" ? 0 : status == "unsupported" ? 3 : 1);
      ASSERT_FALSE(sweep.rows.empty());
      for (const Row& row : sweep.rows) {
        SCOPED_TRACE(describe_problem(row));
        EXPECT_EQ(name_of(row.status), status);
        EXPECT_THAT(row.reason, ::testing::ContainsRegex(rest.substr(status.size() + 2)));
        EXPECT_EQ(row.time.has_value(), row.status == Status::ok);
      }
    }
  }
  EXPECT_GT(expectations, 0);
}

INSTANTIATE_TEST_SUITE_P(Faults, Planted, ::testing::ValuesIn(planted_shaders()), name_after_path);

}  // namespace
}  // namespace vkbench::testing
