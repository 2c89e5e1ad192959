#include "base/files.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"

namespace vkbench {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int cause = errno) {
  throw UserError(fmt::format("cannot {} {}: {}", action,
                              path == "-" ? "standard output" : path.string(),
                              std::strerror(cause)));
}

// The cause of a failure, else 0.
int put(std::FILE* file, std::string_view bytes) {
  const bool done = file != nullptr &&
                    std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                    std::fflush(file) == 0;
  return done ? 0 : errno;
}

// Where the bytes end up, so that a symbolic link stays one.
fs::path destination(const fs::path& path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);
  return error ? path : target;
}

// The build folder has everything beside the program. An installation has a folder for each part.
fs::path find_own(const char* name, const char* installed_in) {
  const fs::path folder = program_path().parent_path();
  return fs::exists(folder / name) ? folder / name
                                   : (folder / installed_in / name).lexically_normal();
}

fs::path draft_for(const fs::path& path) {
  return destination(path).concat(fmt::format(".{:x}.part", std::random_device()()));
}

// In one step, and with the permissions of `model`.
void replace_file(const fs::path& path, std::string_view bytes, const fs::path& model) {
  const fs::path draft = draft_for(path);
  std::error_code error(put(File(std::fopen(draft.string().c_str(), "wbx")).get(), bytes),
                        std::generic_category());
  std::error_code ignored;
  if (const fs::file_status old = fs::status(model, ignored); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!error) {
    fs::rename(draft, destination(path), error);
  }
  if (error) {
    fs::remove(draft, ignored);
    fail("write", path, error.value());
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
  const File file(std::fopen(path.string().c_str(), "rb"));
  if (!file) {
    fail("read", path);
  }
  std::error_code unsized;
  const std::uint64_t size = fs::file_size(path, unsized);
  bool too_large = !unsized && size > max_bytes;
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (!too_large && std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
      fail("read", path);
    }
    too_large = bytes.size() > max_bytes;
  }
  if (too_large) {
    throw UserError({path.string()}, "larger than the limit of " + format_bytes(max_bytes));
  }
  return bytes;
}

bool is_stream(const fs::path& path) {
  // Behind /dev/stdout there may be a log file that a shell is adding to.
  std::error_code ignored;
  return path == "-" || path.parent_path() == "/dev" || path.parent_path() == "/dev/fd" ||
         fs::is_other(fs::status(path, ignored));
}

void append_file(const fs::path& path, std::string_view bytes) {
  std::error_code unsized;
  const std::uintmax_t size = fs::file_size(path, unsized);
  const int cause = path == "-" ? put(stdout, bytes)
                                : put(File(std::fopen(path.string().c_str(), "ab")).get(), bytes);
  if (cause != 0) {
    if (!unsized && !is_stream(path)) {
      fs::resize_file(path, size, unsized);
    }
    fail("write", path, cause);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  is_stream(path) ? append_file(path, bytes) : replace_file(path, bytes, path);
}

void write_with_backup(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const std::uintmax_t size = is_stream(path) ? 0 : fs::file_size(path, error);
  if (!error && size > 0) {
    if (const std::string old = read_file(path, size); old != bytes) {
      const fs::path backup = fs::path(path).concat(".bak");
      replace_file(backup, old, path);
    }
  }
  write_file(path, bytes);
}

void check_writable(const fs::path& path) {
  if (is_stream(path)) {
    return;
  }
  std::error_code ignored;
  if (path.empty() ||
      (fs::exists(path, ignored) && !File(std::fopen(path.string().c_str(), "ab")))) {
    fail("write", path, path.empty() ? ENOENT : errno);
  }
  const fs::path draft = draft_for(path);
  if (!File(std::fopen(draft.string().c_str(), "wbx"))) {
    fail("write", path);
  }
  fs::remove(draft, ignored);
}

fs::path data_directory() { return find_own("configs", VKBENCH_DATA_FROM_PROGRAM).parent_path(); }

fs::path layer_directory() { return find_own("capture_layer", VKBENCH_WORKER_FROM_PROGRAM); }

fs::path worker_program() { return find_own("vkbench-worker", VKBENCH_WORKER_FROM_PROGRAM); }

}  // namespace vkbench
