#pragma once

#include <variant>

#include "recording/dispatch.h"

// What the layer asks of `vkbench capture`. It waits for each reply.
namespace vkbench::recording {

inline constexpr const char* kAddressVariable = "VKBENCH_CAPTURE_SOCKET";

// What a module takes from the state that is bound.
struct Needs {
  struct Use {
    Slot slot;
    bool is_writable = false;
    std::uint32_t count = 1;  // 0 for as many as the layout has.
  };
  std::vector<Use> uses;
  std::uint32_t push_constant_bytes = 0;
  bool uses_addresses = false;
  std::string obstacle;
};

struct NewModule {
  using Reply = Needs;
  std::uint64_t hash = 0;
  std::string words;
  std::string entry;
  Specialization constants;
};

// The dispatches that should have a snapshot taken, when they next run.
using Wanted = std::vector<Key>;

struct NewDispatch {
  using Reply = Wanted;
  Dispatch dispatch;
};

struct Run {
  Key key = 0;
  std::uint64_t count = 1;
  std::optional<double> us;  // Of each.
  bool was_copied = false;   // The copies of a snapshot have disturbed the caches.
};

struct Finished {
  using Reply = Wanted;
  std::vector<Run> runs;
};

// Each of its parts follows as a message of its own, ahead of the reply.
struct NewSnapshot {
  using Reply = Wanted;
  Key key = 0;
};

using Request = std::variant<NewModule, NewDispatch, Finished, NewSnapshot>;
using Reply = std::variant<Needs, Wanted>;

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(const std::string& bytes);
Reply decode_reply(const std::string& bytes);

}  // namespace vkbench::recording
