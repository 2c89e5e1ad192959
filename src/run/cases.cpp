#include "run/cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "run/ring.h"
#include "run/standing.h"

namespace vkbench {

void check_memory(const Problem& problem, const Tolerances& tolerances, const DeviceInfo& device) {
  const std::uint64_t on_device = slot_bytes(problem.tensors);
  const auto require = [&](std::uint64_t needed, std::uint64_t had, const char* place) {
    if (needed > had) {
      throw UserError(fmt::format("the problem {} needs {} of {} memory, and there is {}",
                                  describe(problem), format_bytes(needed), place,
                                  format_bytes(had)));
    }
  };
  require(on_device, device.memory_bytes, "device");
  require(case_bytes(problem, tolerances) + (device.kind == DeviceKind::discrete ? 0 : on_device),
          available_memory(), "host");
}

Cases::Cases(Session& session, const Spec& spec, const Problem& problem,
             const Tolerances& tolerances, const DataOptions& options, bool reused)
    : session_(session),
      spec_(spec),
      problem_(problem),
      tolerances_(tolerances),
      options_(options),
      sources_(sources_of(spec, problem, options)) {
  // Memory that is shared already costs nothing more.
  const std::uint64_t budget = std::max(available_memory() / 3, session.memory().bytes().size());
  slots_.resize(slots_within(budget, References::room_for_case(problem, tolerances),
                             reused ? sources_.size() : std::min<std::size_t>(sources_.size(), 2)));
}

const Case& Cases::at(std::size_t index) {
  if (!references_) {
    references_.emplace(session_, spec_, problem_, tolerances_, options_.expected, slots_.size());
  }
  const std::size_t place = std::min(index, slots_.size() - 1);
  std::optional<Slot>& slot = slots_[place];
  if (!slot || slot->source != index) {
    slot = {index, references_->make(sources_[index], place)};
  }
  return slot->data;
}

std::size_t Cases::first_for(const Kernel& kernel) const {
  const auto taken = [&](const Source& source) { return !skips(kernel, source); };
  return std::ranges::find_if(sources_, taken) - sources_.begin();
}

// Every variant meets every poison, and repeats give a race its chance. Where runs are costly, the
// poisons are shared out over the inputs and the back-to-back runs, which have the highest. That
// goes by an input's place in the spec, so that replaying it alone finds the same fault.
Validate Cases::plan_runs(std::size_t index) const {
  using enum PoisonKind;
  constexpr std::uint64_t kCheapBytes = 16 << 20;
  constexpr std::array kFinite{highest, lowest, everyday};
  const Source& source = sources_[index];
  // Any one integer poison might be the right answer.
  const bool integers = std::ranges::any_of(problem_.tensors, [](const Tensor& tensor) {
    return tensor.is_output && is_integer(tensor.layout.type);
  });
  Validate request;
  if (bytes_moved(problem_.tensors) > kCheapBytes) {
    request.probe_guards = index == 0;
    if (integers || spec_.inputs.size() == 1) {
      request.poisons = {nan, lowest};
    } else if (source.ordinal % 2 == 1) {
      request.poisons = {lowest};
    }
  } else if (index == 0) {
    request.poisons = {nan, highest, lowest, everyday};
  } else if (integers || source.draw == 0) {
    request.poisons = {nan, kFinite.at(source.ordinal % kFinite.size())};
  }
  return request;
}

}  // namespace vkbench
