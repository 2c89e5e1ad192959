#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// All that vkbench asks of the operating system. A port replaces platform.cpp and nothing else.
namespace vkbench {

std::filesystem::path program_path();
bool standard_error_is_terminal();

// What this process could still allocate, within its container's and its own limits.
// `root` holds proc/ and sys/.
std::uint64_t available_memory(const std::filesystem::path& root = "/");

// Makes a closed pipe or a file-size limit a failed write in place of a fatal signal.
void survive_failed_writes();

// Asks for huge pages, which make the first touch of a large allocation several times as fast.
void prefer_huge_pages(std::span<std::byte> memory);

// Memory that the main process writes and its worker can only read.
class SharedMemory {
 public:
  static SharedMemory create();
  static SharedMemory of_parent();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  // Keeps the contents but may move them. The owner grows first, then the worker follows.
  void grow_to(std::size_t bytes);
  std::span<std::byte> bytes() const { return mapping_; }

 private:
  friend class ChildProcess;
  SharedMemory(int handle, bool owner) : handle_(handle), owner_(owner) {}

  int handle_;
  bool owner_;
  std::span<std::byte> mapping_;
};

// One end of a two-way stream of messages between the main process and its worker or its layer.
class Channel {
 public:
  struct Closed {};
  struct TimedOut {};

  // Also ties this process's life to its parent's.
  static Channel to_parent();
  // To the Observer at this address.
  static Channel to_observer(const std::filesystem::path& address);

  // Both throw Closed once the other end has gone. Without a limit, `receive` waits for ever.
  void send(std::string_view message) const;
  std::string receive(std::optional<std::chrono::duration<double>> limit = {}) const;

 private:
  friend class ChildProcess;
  friend class Observer;
  explicit Channel(int handle) : handle_(handle) {}

  int handle_;
};

// A program's file, held open so that a rebuild or an upgrade doesn't change what it starts.
class ProgramFile {
 public:
  explicit ProgramFile(std::filesystem::path path);  // Throws a UserError if it is missing.
  ProgramFile(const ProgramFile&) = delete;
  ProgramFile& operator=(const ProgramFile&) = delete;
  ~ProgramFile();

 private:
  friend class ChildProcess;
  std::filesystem::path path_;
  int handle_;
};

// A program, started with one argument. Its standard output joins standard error, so that nothing a
// driver prints can end up in a report.
class ChildProcess {
 public:
  ChildProcess(const ProgramFile& program, std::string argument, const SharedMemory& memory);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  const Channel& channel() const { return channel_; }

  struct Ending {
    std::string how;            // "Segmentation fault".
    bool from_outside = false;  // By a signal that no fault of its own sends.
  };

  // Ends the child if it still runs.
  Ending stop();

 private:
  Channel channel_{-1};
  int id_ = 0;
};

// Runs a user's program, and listens to those of its processes that open a channel.
class Observer {
 public:
  Observer();
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  ~Observer();

  // Only this user can enter it, and it goes with the Observer.
  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path address() const { return folder_ / "socket"; }

  // Calls `listen` for each message that is waiting. A request to end is passed on to the program.
  // Gives the exit code as a shell would, and throws a UserError if the program can't be started.
  int run(std::span<const std::string> command,
          const std::function<void(const Channel&)>& listen) const;

 private:
  std::filesystem::path folder_;
  int handle_ = -1;
};

void set_environment_variable(const char* name, const char* value);

// Loads a shared library for good. Throws a UserError if it or the function is missing.
void* function_in_library(const char* library, const char* name);

}  // namespace vkbench
