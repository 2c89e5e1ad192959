#include "layer/link.h"

#include <cstdlib>

namespace vkbench::layer {

Link& Link::get() {
  static Link& link = *new Link;  // It must outlast the program's own destructors.
  return link;
}

Link::Link() {
  try {
    if (const char* address = std::getenv(recording::kAddressVariable)) {
      channel_ = Channel::to_observer(address);
    }
  } catch (const std::runtime_error&) {
    channel_.reset();  // A process has outlived the capture.
  }
}

template <class Asked>
typename Asked::Reply Link::ask(Asked request, std::span<const std::string_view> parts) {
  try {
    if (channel_) {
      channel_->send(encode(recording::Request(std::move(request))));
      for (const std::string_view part : parts) {
        channel_->send(part);
      }
      return std::get<typename Asked::Reply>(recording::decode_reply(channel_->receive()));
    }
  } catch (const Channel::Closed&) {
    channel_.reset();
  }
  return {};
}

const recording::Needs& Link::needs_of(const Pipeline& pipeline) {
  const auto [entry, is_new] = needs_.try_emplace(pipeline.kernel.specialized);
  if (is_new) {
    entry->second = ask(recording::NewModule{entry->first, *pipeline.words, pipeline.entry,
                                             pipeline.kernel.constants});
  }
  return entry->second;
}

recording::Key Link::introduce(const recording::Dispatch& dispatch) {
  const recording::Key key = key_of(dispatch);
  if (seen_.insert(key).second) {
    want(ask(recording::NewDispatch{dispatch}));
  }
  return key;
}

void Link::report(std::vector<recording::Run> runs) {
  want(ask(recording::Finished{std::move(runs)}));
}

void Link::deliver(recording::Key key, std::span<const std::string_view> parts) {
  want(ask(recording::NewSnapshot{key}, parts));
}

}  // namespace vkbench::layer
