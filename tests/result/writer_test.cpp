#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "base/error.h"
#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<Row> numbered_rows(int count) {
  std::vector<Row> rows;
  rows.reserve(count);
  for (int i = 0; i < count; ++i) {
    rows.push_back({.op = "op",
                    .kernel = "k",
                    .tunables = {{"n", std::to_string(i)}},
                    .status = Status::error,
                    .reason = "one, \"two\"\nthree",
                    .replay = "vkbench op --n " + std::to_string(i)});
  }
  return rows;
}

// Stands in for a disk with only so much room.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST(ResultsWriter, LeavesTheOldFileUntilRowsCome) {
  const testing::Sandbox box;
  ResultsWriter writer(box.write("a.csv", "old"), {}, {"n"});
  writer.append({});
  EXPECT_EQ(box.read("a.csv"), "old");
  writer.append(numbered_rows(1));
  EXPECT_EQ(box.read("a.csv"), results_csv(numbered_rows(1)));
}

TEST(ResultsWriter, MakesRoomForAColumnThatComesLate) {
  const testing::Sandbox box;
  std::vector<Row> rows = numbered_rows(4);
  rows[2].statistics = {{"Registers", "32"}};
  ResultsWriter writer(box.path("a.csv"), {}, {"n"});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    writer.append({&rows[i], 1});
    EXPECT_EQ(box.read("a.csv"), results_csv({rows.data(), i + 1}));
  }
}

TEST(ResultsWriter, ResumesFromAFileCutAtAnyByte) {
  const testing::Sandbox box;
  const std::vector<Row> rows = numbered_rows(3);
  const std::string whole = results_csv(rows);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const std::vector<Row> kept =
        read_interrupted_results(box.write("a.csv", whole.substr(0, size)));
    ASSERT_EQ(std::ssize(kept),
              std::max(0L, std::count(whole.data(), whole.data() + size, '\n') - 1));
    ResultsWriter(box.path("a.csv"), {}, {"n"}, kept).append(std::span(rows).subspan(kept.size()));
    ASSERT_EQ(box.read("a.csv"), whole) << size;
  }
}

TEST(ResultsWriter, ResumesNoOtherKindOfFile) {
  const testing::Sandbox box;
  EXPECT_TRUE(read_interrupted_results(box.path("absent.csv")).empty());
  EXPECT_THROW(read_interrupted_results(box.write("notes.txt", "my notes")), UserError);
}

TEST(ResultsWriter, LeavesWholeRowsOnAFullDisk) {
  const testing::Sandbox box;
  const std::vector<Row> rows = numbered_rows(3);
  ResultsWriter writer(box.path("a.csv"), {}, {"n"});
  writer.append(std::span(rows).first(1));
  const std::string before = box.read("a.csv");
  {
    const FileSizeLimit limit(before.size() + 20);
    EXPECT_THAT([&] { writer.append(std::span(rows).subspan(1)); },
                ThrowsMessage<UserError>(HasSubstr("cannot write")));
  }
  EXPECT_EQ(box.read("a.csv"), before);
}

TEST(ResultsWriter, StopsRatherThanLoseAnotherRunsRows) {
  const testing::Sandbox box;
  const std::vector<Row> rows = numbered_rows(3);
  const auto is_refused = ThrowsMessage<UserError>(HasSubstr("another run"));
  ResultsWriter first(box.path("a.csv"), {}, {"n"});
  ResultsWriter beside(box.path("a.csv"), {}, {"n"});
  first.append(std::span(rows).first(1));
  EXPECT_THAT([&] { beside.append(rows); }, is_refused);
  EXPECT_EQ(box.read("a.csv"), results_csv(std::span(rows).first(1)));
  ResultsWriter(box.path("a.csv"), {}, {"n"}).append(rows);
  EXPECT_THAT([&] { first.append(rows); }, is_refused);
  EXPECT_EQ(box.read("a.csv"), results_csv(rows));
}

TEST(ResultsWriter, KeepsANamedPipeOpenBetweenRows) {
  const testing::Sandbox box;
  ASSERT_EQ(mkfifo(box.path("pipe").c_str(), 0600), 0);
  const int reader = open(box.path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  const std::vector<Row> rows = numbered_rows(2);
  ResultsWriter writer(box.path("pipe"), {}, {"n"});
  std::string received;
  for (const Row& row : rows) {
    writer.append({&row, 1});
    std::array<char, 4096> block{};
    received.append(block.data(), read(reader, block.data(), block.size()));
    EXPECT_EQ(read(reader, block.data(), 1), -1);  // Nothing yet, where 0 would be the end.
  }
  close(reader);
  EXPECT_EQ(received, results_csv(rows));
}

TEST(ResultsWriter, WritesNoFormula) {
  for (const std::string text : {"=1+1", "+A1", "-A1", "@SUM(A1)", "-inf", "-1+2"}) {
    const std::vector<Row> rows{{.op = "op", .kernel = "k", .reason = "\t " + text}};
    EXPECT_THAT(results_csv(rows), HasSubstr(",ok,'" + text + ","));
  }
  const std::vector<Row> rows{{.op = "op", .kernel = "k", .params = {{"bias", "-1.5e-06"}}}};
  EXPECT_THAT(results_csv(rows), HasSubstr(",-1.5e-06,"));
}

}  // namespace
}  // namespace vkbench
