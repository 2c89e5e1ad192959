#pragma once

#include <future>

#include "sweep/references.h"

namespace vkbench {

// Refuses a problem that won't fit in host or device memory, with the size that it needs.
void check_memory(const Problem& problem, const Tolerances& tolerances, const DeviceInfo& device);

// A problem's cases, each made when it is first asked for.
class Cases {
 public:
  enum class Use : std::uint8_t {
    many_batches,  // They are kept as long as memory allows.
    one_batch,     // Only the first is needed again.
    stream,        // None is, and the next is made while the worker has the last.
  };

  Cases(Session& session, const Spec& spec, const Problem& problem, const Tolerances& tolerances,
        const TensorFiles& expected, std::vector<Source> sources, Use use);

  const std::vector<Source>& sources() const { return sources_; }
  const Case& at(std::size_t index);
  // The one that the kernel is timed on; past the last if it skips them all.
  std::size_t first_for(const Kernel& kernel) const;

 private:
  struct Slot {
    std::size_t source;
    Case data;
  };

  const Case& make(std::size_t index);

  Session& session_;
  std::vector<Source> sources_;
  Use use_;
  // The first cases keep their slots, and those that don't fit share the last. A stream alternates.
  std::vector<std::optional<Slot>> slots_;
  References references_;
  std::future<void> next_;
};

}  // namespace vkbench
