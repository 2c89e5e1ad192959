#include "base/platform.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <limits>
#include <system_error>
#include <utility>
#include <vector>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/prctl.h>
#endif

#include "base/error.h"
#include "base/text.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace vkbench {
namespace {

// Where a child finds what its parent hands it.
constexpr int kChannelHandle = 3;
constexpr int kMemoryHandle = 4;

int checked(int result, const char* action) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), action);
  }
  return result;
}

// Moves a handle out of the way of the child's fixed numbers, and keeps it from other children.
int set_aside(int handle) {
  const int moved = checked(fcntl(handle, F_DUPFD_CLOEXEC, kMemoryHandle + 1), "fcntl");
  close(handle);
  return moved;
}

// The number after `key` in a file of the kernel's, or its first number when the key is empty.
std::optional<std::uint64_t> number_in(const std::filesystem::path& path,
                                       std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

// The files of one version of Linux's control groups.
struct MemoryController {
  std::string_view listed_as;  // In /proc/self/cgroup.
  const char* folder;
  const char* limit;
  const char* usage;
  const char* reclaimable;  // A key in memory.stat: cached files, which give way.
};

// What is left in the tightest of the process's control group and those above it.
std::uint64_t left_in_control_groups(const std::filesystem::path& root) {
  constexpr std::array<MemoryController, 2> kVersions{
      {{"::/", "sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"},
       {":memory:/", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
        "total_inactive_file"}}};
  std::uint64_t left = std::numeric_limits<std::uint64_t>::max();
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    for (const MemoryController& files : kVersions) {
      const std::size_t mark = line.find(files.listed_as);
      if (mark == std::string::npos) {
        continue;
      }
      std::filesystem::path folder = root / files.folder;
      for (const auto& name :
           "." / std::filesystem::path(line.substr(mark + files.listed_as.size()))) {
        folder /= name;
        if (const auto limit = number_in(folder / files.limit)) {
          const std::uint64_t room =
              *limit + number_in(folder / "memory.stat", files.reclaimable).value_or(0);
          left = std::min(left, room - std::min(room, number_in(folder / files.usage).value_or(0)));
        }
      }
    }
  }
  return left;
}

// With no signal for a closed end, since the layer lives in a user's program.
void write_all(int handle, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(handle, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno != EINTR) {
      throw Channel::Closed{};
    }
  }
}

// Gives a new socket, on which it has called `join` for this path.
int socket_at(const std::filesystem::path& path, decltype(connect)* join) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (path.native().copy(address.sun_path, sizeof address.sun_path) == sizeof address.sun_path) {
    throw UserError({path.string()}, "too long for a socket; set TMPDIR to a shorter folder");
  }
  const int handle = set_aside(checked(socket(AF_UNIX, SOCK_STREAM, 0), "socket"));
  checked(join(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address), "socket");
  return handle;
}

volatile std::sig_atomic_t observed_program = 0;

// One from the terminal has no sender, and has reached the program already.
void pass_signal_on(int signal, siginfo_t* about, void* /*context*/) {
  if (about->si_pid != 0 && observed_program != 0) {
    kill(observed_program, signal);
  }
}

int start_program(std::span<const std::string> command) {
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);
  sigset_t ignored_by_us{};
  sigemptyset(&ignored_by_us);
  sigaddset(&ignored_by_us, SIGPIPE);
  sigaddset(&ignored_by_us, SIGXFSZ);
  posix_spawnattr_t settings{};
  posix_spawnattr_init(&settings);
  posix_spawnattr_setsigdefault(&settings, &ignored_by_us);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGDEF);
  int id = 0;
  const int error = posix_spawnp(&id, words[0], nullptr, &settings, words.data(), environ);
  posix_spawnattr_destroy(&settings);
  return error == 0 ? id
                    : throw UserError(
                          fmt::format("cannot start {}: {}", command[0], std::strerror(error)));
}

void read_all(int handle, std::span<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = read(handle, bytes.data(), bytes.size());
    if (count > 0) {
      bytes = bytes.subspan(count);
    } else if (count == 0 || errno != EINTR) {
      throw Channel::Closed{};
    }
  }
}

}  // namespace

std::filesystem::path program_path() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::uint64_t available_memory(const std::filesystem::path& root) {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  std::uint64_t bytes = page * sysconf(_SC_PHYS_PAGES);
  if (const auto kib = number_in(root / "proc/meminfo", "MemAvailable:")) {
    bytes = *kib * 1024;
  }
  bytes = std::min(bytes, left_in_control_groups(root));
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    const std::uint64_t used = number_in(root / "proc/self/statm").value_or(0) * page;
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur - std::min(used, limit.rlim_cur));
  }
  return bytes;
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void prefer_huge_pages([[maybe_unused]] std::span<std::byte> memory) {
#ifdef MADV_HUGEPAGE
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* start = memory.data();
  std::size_t size = memory.size();
  if (std::align(page, page, start, size) != nullptr) {
    madvise(start, size, MADV_HUGEPAGE);
  }
#endif
}

SharedMemory SharedMemory::create() {
#ifdef __APPLE__
  return {set_aside(checked(dup(fileno(std::tmpfile())), "tmpfile")), true};
#else
  // Unlike /dev/shm, this isn't held to 64 MiB in a container.
  return {set_aside(checked(memfd_create("vkbench", 0), "memfd_create")), true};
#endif
}

SharedMemory SharedMemory::of_parent() { return {kMemoryHandle, false}; }

SharedMemory::~SharedMemory() {
  munmap(mapping_.data(), mapping_.size());
  close(handle_);
}

void SharedMemory::grow_to(std::size_t bytes) {
  if (bytes <= mapping_.size()) {
    return;
  }
  munmap(mapping_.data(), mapping_.size());
  mapping_ = {};
  void* start = MAP_FAILED;
  if (!owner_ || ftruncate(handle_, static_cast<off_t>(bytes)) == 0) {
    start = mmap(nullptr, bytes, PROT_READ | (owner_ ? PROT_WRITE : 0), MAP_SHARED, handle_, 0);
  }
  if (start == MAP_FAILED) {
    throw UserError(fmt::format("cannot get {} of shared host memory: {}", format_bytes(bytes),
                                std::strerror(errno)));
  }
  mapping_ = {static_cast<std::byte*>(start), bytes};
  prefer_huge_pages(mapping_);
}

Channel Channel::to_parent() {
#ifndef __APPLE__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, program_invocation_short_name);  // In place of its handle's number.
#endif
  // A crash here is an expected result, and not worth a core file.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  return Channel(kChannelHandle);
}

Channel Channel::to_observer(const std::filesystem::path& address) {
  return Channel(socket_at(address, connect));
}

void Channel::send(std::string_view message) const {
  const std::uint64_t size = message.size();
  write_all(handle_, {reinterpret_cast<const char*>(&size), sizeof size});
  write_all(handle_, message);
}

std::string Channel::receive(std::optional<std::chrono::duration<double>> limit) const {
  // Counted in slices, so that time spent suspended by Ctrl-Z doesn't look like a hang.
  constexpr std::chrono::milliseconds kSlice{100};
  pollfd waiting{handle_, POLLIN, 0};
  while (limit && poll(&waiting, 1, kSlice.count()) <= 0) {
    if ((*limit -= kSlice).count() <= 0) {
      throw TimedOut{};
    }
  }
  std::uint64_t size = 0;
  read_all(handle_, {reinterpret_cast<char*>(&size), sizeof size});
  std::string message(size, '\0');
  read_all(handle_, message);
  return message;
}

ProgramFile::ProgramFile(std::filesystem::path path)
    : path_(std::move(path)), handle_(open(path_.c_str(), O_RDONLY)) {
  if (handle_ < 0) {
    throw UserError(fmt::format("cannot start {}: {}", path_.string(), std::strerror(errno)));
  }
  handle_ = set_aside(handle_);
}

ProgramFile::~ProgramFile() { close(handle_); }

ChildProcess::ChildProcess(const ProgramFile& program, std::string argument,
                           const SharedMemory& memory) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
  channel_.handle_ = set_aside(ends[0]);
  const int far_end = set_aside(ends[1]);

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, far_end, kChannelHandle);
  posix_spawn_file_actions_adddup2(&actions, memory.handle_, kMemoryHandle);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  std::string path = program.path_.string();
  const std::array<char*, 3> words{path.data(), argument.data(), nullptr};
#ifdef __APPLE__
  const std::string image = path;
#else
  const std::string image = fmt::format("/proc/self/fd/{}", program.handle_);
#endif
  const int error = posix_spawn(&id_, image.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(far_end);
  if (error != 0) {
    close(channel_.handle_);
    throw std::system_error(error, std::generic_category(), "cannot start the worker");
  }
}

ChildProcess::~ChildProcess() {
  stop();
  close(channel_.handle_);
}

ChildProcess::Ending ChildProcess::stop() {
  if (id_ == 0) {
    return {};
  }
  kill(id_, SIGKILL);
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  if (!WIFSIGNALED(status)) {
    return {"exit status " + std::to_string(WEXITSTATUS(status))};
  }
  const int signal = WTERMSIG(status);
  return {strsignal(signal), signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
                                 signal == SIGHUP || signal == SIGQUIT};
}

Observer::Observer() {
  std::string pattern = (std::filesystem::temp_directory_path() / "vkbench-XXXXXX").string();
  checked(mkdtemp(pattern.data()) != nullptr ? 0 : -1, "cannot make a temporary folder");
  folder_ = pattern;
  handle_ = socket_at(address(), bind);
  checked(::listen(handle_, SOMAXCONN), "listen");
}

Observer::~Observer() {
  close(handle_);
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

int Observer::run(std::span<const std::string> command,
                  const std::function<void(const Channel&)>& listen) const {
  constexpr int kSliceMilliseconds = 20;
  observed_program = start_program(command);
  struct sigaction passing {};
  passing.sa_sigaction = pass_signal_on;
  passing.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    sigaction(signal, &passing, nullptr);
  }
  std::vector<pollfd> waiting{{handle_, POLLIN, 0}};
  int status = 0;
  while (observed_program != 0) {
    // A process waits for our reply to each message, so none is left behind at its end.
    if (waitpid(observed_program, &status, WNOHANG) > 0) {
      observed_program = 0;
    } else if (poll(waiting.data(), waiting.size(), kSliceMilliseconds) > 0) {
      for (pollfd& each : std::span(waiting).subspan(1)) {
        try {
          if (each.revents != 0) {
            listen(Channel(each.fd));
          }
        } catch (const Channel::Closed&) {
          close(std::exchange(each.fd, -1));
        }
      }
      if (waiting[0].revents != 0) {
        waiting.push_back(
            {set_aside(checked(accept(handle_, nullptr, nullptr), "accept")), POLLIN, 0});
      }
    }
  }
  for (const pollfd& each : std::span(waiting).subspan(1)) {
    close(each.fd);
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void set_environment_variable(const char* name, const char* value) { setenv(name, value, 1); }

void* function_in_library(const char* library, const char* name) {
  void* const loaded = dlopen(library, RTLD_NOW);
  void* const function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  return function != nullptr ? function
                             : throw UserError(std::string("cannot load a library: ") + dlerror());
}

}  // namespace vkbench
