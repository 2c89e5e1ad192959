#include "run/session.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace vkbench {

Session::Session(SessionOptions options) : options_(std::move(options)) { start(); }

DeviceFacts Session::facts() const {
  return {device_.subgroup_size, device_.limits.invocations, device_.limits.shared_bytes,
          device_.limits.storage_bytes, device_.is_cpu()};
}

void Session::set_robust(bool robust) {
  if (std::exchange(robust_, robust) != robust) {
    worker_.reset();
  }
}

void Session::start() {
  if (worker_) {
    return;
  }
  const Stopwatch stopwatch(profile_.starting);
  worker_.emplace(std::string(kWorkerArgument), memory_);
  try {
    device_ = std::get<DeviceInfo>(exchange(Open{options_.device, robust_}));
  } catch (const WorkerLost& lost) {
    throw DeviceError("the Vulkan driver failed as it started: " + lost.cause);
  }
}

Event Session::exchange(const Request& request) {
  // Work that belongs to no variant isn't the user's to limit, but may not hang either.
  constexpr double kOwnWorkSeconds = 300;
  WorkerLost lost;
  double limit = 0;
  try {
    worker_->channel().send(encode(request));
    while (lost.cause.empty()) {
      const bool users_work = !lost.suspects.empty() && lost.suspects.front() != kCopyJob;
      limit = std::max(options_.timeout_seconds, users_work ? 0 : kOwnWorkSeconds);
      auto event = decode<Event>(worker_->channel().receive(std::chrono::duration<double>(limit)));
      if (auto* busy = std::get_if<Busy>(&event)) {
        lost.suspects = std::move(busy->jobs);
      } else if (const auto* failure = std::get_if<Failure>(&event)) {
        if (failure->kind == Failure::Kind::user) {
          throw UserError(failure->message);
        }
        if (failure->kind == Failure::Kind::device) {
          throw DeviceError(failure->message);
        }
        lost.cause = "the driver failed (" + failure->message + ")";
      } else {
        return event;
      }
    }
  } catch (const Channel::Closed&) {
    lost.cause = "crashed (" + worker_->stop() + ")";
  } catch (const Channel::TimedOut&) {
    lost.cause = fmt::format("timed out after {} s", limit);
  }
  worker_.reset();
  throw WorkerLost{lost};
}

}  // namespace vkbench
