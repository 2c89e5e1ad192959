#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace vkbench {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Text, SuggestsTheNearestNameOrListsThemAll) {
  const std::vector<std::string> names{"rows", "cols", "dtype"};
  EXPECT_EQ(suggestion("clos", names), "; did you mean 'cols'?");
  EXPECT_EQ(suggestion("DTYPE", names), "; did you mean 'dtype'?");
  EXPECT_EQ(suggestion("temperature", names), "; valid: rows, cols, dtype");
}

TEST(Memory, IsWhatTheTightestControlGroupHasLeft) {
  const testing::Sandbox root;
  const auto write = [&](const std::string& name, std::string_view text) {
    std::filesystem::create_directories(root.path(name).parent_path());
    root.write(name, text);
  };
  write("proc/meminfo", "MemAvailable: 1000 kB\n");
  EXPECT_EQ(available_memory(root.path("")), 1024000);
  write("proc/self/cgroup", "0::/jobs/mine\n");
  write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  write("sys/fs/cgroup/jobs/memory.current", "4900\n");
  write("sys/fs/cgroup/jobs/memory.stat", "anon 4600\ninactive_file 300\n");
  EXPECT_EQ(available_memory(root.path("")), 400);
}

TEST(Text, QuotesOnlyWhatAShellWouldChange) {
  EXPECT_EQ(shell_quoted("x=dir/a.npy"), "x=dir/a.npy");
  EXPECT_EQ(shell_quoted("it's $HOME"), "'it'\\''s $HOME'");
  EXPECT_EQ(shell_quoted(""), "''");
}

TEST(Files, WritingThroughALinkKeepsTheLink) {
  const testing::Sandbox box;
  std::filesystem::create_symlink(box.write("target", "old"), box.path("link"));
  write_file(box.path("link"), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(box.path("link")));
  EXPECT_EQ(box.read("target"), "new");
}

TEST(Files, CheckingAPathChangesNothing) {
  const testing::Sandbox box;
  check_writable(box.write("kept", "rows"));
  check_writable(box.path("new"));
  EXPECT_EQ(box.read("kept"), "rows");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(box.path("")), {}), 1);
  EXPECT_THAT([&] { check_writable(box.path("no/such")); },
              ThrowsMessage<UserError>(HasSubstr("No such file")));
  EXPECT_THAT([&] { check_writable(box.path("")); },
              ThrowsMessage<UserError>(HasSubstr("Is a directory")));
}

TEST(Files, AnEndlessFileIsRefusedAtTheLimit) {
  EXPECT_THAT([] { read_file("/dev/zero", 1 << 20); },
              ThrowsMessage<UserError>(HasSubstr("limit of 1 MiB")));
}

}  // namespace
}  // namespace vkbench
