#pragma once

#include <set>

#include "base/platform.h"
#include "capture/folder.h"

namespace vkbench::capture {

struct Choice {
  std::vector<std::string> kernels;  // Parts of names. None means all.
  std::uint64_t most_specs = 1000;
  std::uint64_t most_bytes = std::uint64_t{2} << 30;
};

// One distinct dispatch.
struct Entry {
  recording::Dispatch dispatch;
  std::uint64_t runs = 0;
  // How many runs were timed, and their sum: of the usual ones, and then of those that had a
  // snapshot taken or came first, in which a driver may compile.
  std::array<std::pair<std::uint64_t, double>, 2> timed{};
  std::string spec;    // The name of its file, while it has one.
  std::string reason;  // Why it has none.
  Folder::Sizes sizes;
  std::optional<double> us_when_dropped;  // Where a later run may do better.

  double us_each() const;
  double us() const { return us_each() * static_cast<double>(runs); }
};

// Answers the layer, and keeps the costliest dispatches that fit. Costs are known only as the
// program runs, so one that has been dropped is asked for again when it has caught up.
class Collector {
 public:
  Collector(Folder& folder, Choice choice, std::filesystem::path scratch)
      : folder_(folder), choice_(std::move(choice)), scratch_(std::move(scratch)) {}

  void answer(const Channel& channel);

  // Numbers the specs by cost, and gives every dispatch that has run in that order.
  std::vector<Entry> finish();

 private:
  recording::Needs take(const recording::NewModule& request, const Channel& channel);
  recording::Wanted take(const recording::NewDispatch& request, const Channel& channel);
  recording::Wanted take(const recording::Finished& request, const Channel& channel);
  recording::Wanted take(const recording::NewSnapshot& request, const Channel& channel);

  // The cheaper ones that must go for it to fit; nothing if that isn't enough.
  std::optional<std::vector<Entry*>> room_for(const Entry& entry);
  void drop(Entry& entry);

  Folder& folder_;
  Choice choice_;
  std::filesystem::path scratch_;
  std::map<std::uint64_t, Module> modules_;
  std::map<recording::Key, Entry> entries_;
  std::set<Entry*> kept_;
};

}  // namespace vkbench::capture
