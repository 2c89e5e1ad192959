#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "spec/variant.h"
#include "sweep/session.h"
#include "sweep/sources.h"

namespace vkbench {

// The distinct tolerance programs of the kernels that a problem runs.
class Tolerances {
 public:
  Tolerances(const Spec& spec, std::span<const Variant> variants);

  const std::vector<const Program*>& programs() const { return programs_; }
  std::optional<std::uint32_t> index_for(const Kernel& kernel) const;

 private:
  std::vector<const Program*> programs_;
};

// The host memory that one case takes at most, less the references for flushed inputs, which few
// need.
std::uint64_t case_bytes(const Problem& problem, const Tolerances& tolerances);

// Makes a problem's cases in the session's shared memory. Only one of these may live at a time.
class References {
 public:
  References(Session& session, const Spec& spec, const Problem& problem,
             const Tolerances& tolerances, const TensorFiles& expected);

  // Replaces the case in a slot, for which the shared memory must have room. It may run beside a
  // call to the worker about another slot.
  Case make(const Source& source, std::size_t slot);

  // The shared memory that a slot takes up, though part of it may never be touched.
  std::uint64_t room_for_case() const;

 private:
  std::vector<TensorData> places_from(std::uint64_t start) const;
  void evaluate(const Case& data, bool flushed);
  void check_tolerances(const Case& data, bool flushed) const;

  Session& session_;
  const Spec& spec_;
  const Problem& problem_;
  const Tolerances& tolerances_;
  const TensorFiles& expected_;
};

}  // namespace vkbench
