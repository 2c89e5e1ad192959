#include "run/worker/serve.h"

#include <cstdlib>

#include "base/error.h"
#include "run/worker/batch_host.h"

namespace vkbench {
namespace {

Event answer(const Request& request, std::optional<BatchHost>& host, const Channel& channel) try {
  return std::visit(
      [&]<class Kind>(const Kind& asked) -> Event {
        if constexpr (std::is_same_v<Kind, Open>) {
          return host.emplace(asked, [&](const Busy& busy) { channel.send(encode<Event>(busy)); })
              .device();
        } else {
          return host.value().answer(asked);
        }
      },
      request);
} catch (const UserError& error) {
  return Failure{Failure::Kind::user, error.what()};
} catch (const DeviceError& error) {
  return Failure{Failure::Kind::device, error.what()};
} catch (const std::exception& error) {
  return Failure{Failure::Kind::fatal, error.what()};
}

}  // namespace

void serve_as_worker() {
  const Channel channel = Channel::to_parent();
  std::optional<BatchHost> host;
  try {
    while (true) {
      channel.send(encode(answer(decode<Request>(channel.receive()), host, channel)));
    }
  } catch (const Channel::Closed&) {
    std::_Exit(0);  // The system frees the device sooner, and more surely, than a driver would.
  }
}

}  // namespace vkbench
