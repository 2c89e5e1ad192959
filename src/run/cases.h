#pragma once

#include <optional>
#include <vector>

#include "run/references.h"

namespace vkbench {

// Refuses a problem that won't fit in host or device memory, with the size that it needs.
void check_memory(const Problem& problem, const Tolerances& tolerances, const DeviceInfo& device);

// A problem's cases, each made when it is first asked for and kept as long as memory allows.
class Cases {
 public:
  // `reused` says that more than one batch may come.
  Cases(Session& session, const Spec& spec, const Problem& problem, const Tolerances& tolerances,
        const DataOptions& options, bool reused);

  const std::vector<Source>& sources() const { return sources_; }
  const Case& at(std::size_t index);

  // The one that the kernel is timed on; past the last if it skips them all.
  std::size_t first_for(const Kernel& kernel) const;

  // A request with the runs that this case gets, but with no data or trials yet.
  Validate plan_runs(std::size_t index) const;

 private:
  struct Slot {
    std::size_t source;
    Case data;
  };

  Session& session_;
  const Spec& spec_;
  const Problem& problem_;
  const Tolerances& tolerances_;
  const DataOptions& options_;
  std::vector<Source> sources_;
  // The first cases keep their slots. Those that don't fit share the last.
  std::vector<std::optional<Slot>> slots_;
  std::optional<References> references_;
};

}  // namespace vkbench
