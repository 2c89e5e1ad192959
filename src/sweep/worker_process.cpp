#include "sweep/worker_process.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"

namespace vkbench {
namespace {

const ProgramFile& worker_file() {
  static const ProgramFile file(worker_program());
  return file;
}

}  // namespace

WorkerProcess::WorkerProcess(const SharedMemory& memory, double timeout_seconds)
    : child_(worker_file(), std::string(kWorkerArgument), memory),
      timeout_seconds_(timeout_seconds) {}

Event WorkerProcess::exchange(const Request& request) {
  // Work that belongs to no variant isn't the user's to limit, but may not hang either.
  constexpr double kOwnWorkSeconds = 300;
  std::vector<JobId> suspects;
  double limit = 0;
  try {
    child_.channel().send(encode(request));
    while (true) {
      const bool users_work = std::holds_alternative<Reflect>(request) ||
                              (!suspects.empty() && suspects.front() != kCopyJob);
      limit = std::max(timeout_seconds_, users_work ? 0 : kOwnWorkSeconds);
      Event event = decode_event(child_.channel().receive(std::chrono::duration<double>(limit)));
      if (auto* busy = std::get_if<Busy>(&event)) {
        suspects = std::move(busy->jobs);
        continue;
      }
      const auto* failure = std::get_if<Failure>(&event);
      if (failure == nullptr) {
        return event;
      }
      if (failure->kind == Failure::Kind::user) {
        throw UserError(failure->message);
      }
      if (failure->kind == Failure::Kind::device) {
        throw DeviceError(failure->message);
      }
      throw WorkerLost{suspects, FaultKind::driver_failure,
                       "the driver failed (" + failure->message + ")"};
    }
  } catch (const Channel::Closed&) {
    const auto [how, from_outside] = child_.stop();
    throw from_outside
        ? WorkerLost{suspects, FaultKind::killed, "was stopped from outside (" + how + ")"}
        : WorkerLost{suspects, FaultKind::crash, "crashed (" + how + ")"};
  } catch (const Channel::TimedOut&) {
    throw WorkerLost{suspects, FaultKind::timeout, fmt::format("timed out after {} s", limit)};
  }
}

}  // namespace vkbench
