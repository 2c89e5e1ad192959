// The worker's whole life: it answers its parent until that goes away.
#include <cstdio>
#include <cstdlib>

#include "base/error.h"
#include "worker/device_host.h"
#include "worker/reflection.h"
#include "worker/simulator_device.h"

namespace vkbench {
namespace {

class Worker {
 public:
  [[noreturn]] void serve() try {
    while (true) {
      channel_.send(encode(event_for(decode_request(channel_.receive()))));
    }
  } catch (const Channel::Closed&) {
    std::_Exit(0);  // The system frees the device sooner, and more surely, than a driver would.
  }

 private:
  Event event_for(const Request& request) try {
    return std::visit([this](const auto& asked) { return this->answer(asked); }, request);
  } catch (const UserError& error) {
    return Failure{Failure::Kind::user, error.what()};
  } catch (const CompileError& error) {
    return Failure{Failure::Kind::user, error.what()};
  } catch (const DeviceError& error) {
    return Failure{Failure::Kind::device, error.what()};
  } catch (const std::exception& error) {
    return Failure{Failure::Kind::fatal, error.what()};
  }

  static Event answer(const ListDevices& /*request*/) { return list_devices(); }
  static Event answer(const CompilerVersion& /*request*/) { return compiler_version(); }
  static Event answer(const Reflect& request) { return reflection_of(request); }
  Event answer(const Open& request) {
    const auto report = [this](const Busy& busy) { channel_.send(encode(Event(busy))); };
    if (const auto size = simulated_subgroup_size(request.device)) {
      return simulator_.emplace(simulator_device(*size), request.timeout_seconds, report).device();
    }
    return host_.emplace(request, report).device();
  }
  template <class BatchRequest>
  Event answer(const BatchRequest& request) {
    if constexpr (requires { simulator_->answer(request); }) {
      if (simulator_) {
        return simulator_->answer(request);
      }
    }
    return host_.value().answer(request);
  }

  Channel channel_ = Channel::to_parent();
  std::optional<DeviceHost> host_;
  std::optional<Host> simulator_;
};

}  // namespace
}  // namespace vkbench

int main(int count,
         char** arguments) {  // NOLINT(bugprone-exception-escape): the parent reports it.
  if (count != 2 || arguments[1] != vkbench::kWorkerArgument) {
    std::fputs("vkbench starts this program itself, for its compilers and drivers.\n", stderr);
    return 2;
  }
  vkbench::survive_failed_writes();
  vkbench::Worker().serve();
}
