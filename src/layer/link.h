#pragma once

#include <set>
#include <span>
#include <string_view>

#include "base/platform.h"
#include "layer/objects.h"

namespace vkbench::layer {

// The layer's end of its talk with `vkbench capture`. Without that, it wants nothing.
class Link {
 public:
  static Link& get();

  const recording::Needs& needs_of(const Pipeline& pipeline);
  // Tells of a dispatch the first time that it is seen.
  recording::Key introduce(const recording::Dispatch& dispatch);
  void report(std::vector<recording::Run> runs);
  void deliver(recording::Key key, std::span<const std::string_view> parts);

  // The dispatches that want a snapshot, and have none under way.
  std::set<recording::Key> wanted;

 private:
  Link();

  template <class Asked>
  typename Asked::Reply ask(Asked request, std::span<const std::string_view> parts = {});
  void want(const recording::Wanted& keys) { wanted.insert(keys.begin(), keys.end()); }

  std::optional<Channel> channel_;
  std::map<std::uint64_t, recording::Needs> needs_;
  std::set<recording::Key> seen_;
};

}  // namespace vkbench::layer
