#include "sweep/cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "protocol/ring.h"
#include "sweep/variant_result.h"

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
             const Tolerances& tolerances, const TensorFiles& expected, std::vector<Source> sources,
             Use use)
    : session_(session),
      sources_(std::move(sources)),
      use_(use),
      references_(session, spec, problem, tolerances, expected) {
  // Memory that is shared already costs nothing more.
  const std::uint64_t budget = std::max(available_memory() / 3, session.memory().bytes().size());
  slots_.resize(slots_within(
      budget, references_.room_for_case(),
      use == Use::many_batches ? sources_.size() : std::min<std::size_t>(sources_.size(), 2)));
}

const Case& Cases::make(std::size_t index) {
  const std::size_t place =
      use_ == Use::stream ? index % slots_.size() : std::min(index, slots_.size() - 1);
  std::optional<Slot>& slot = slots_[place];
  if (!slot || slot->source != index) {
    slot = {index, references_.make(sources_[index], place)};
  }
  return slot->data;
}

const Case& Cases::at(std::size_t index) {
  const Stopwatch stopwatch(session_.profile().references);
  if (next_.valid()) {
    next_.get();
  }
  session_.memory().grow_to(slots_.size() * references_.room_for_case());
  const Case& data = make(index);
  if (use_ == Use::stream && slots_.size() > 1 && index + 1 < sources_.size()) {
    next_ = std::async(std::launch::async, [this, index] { make(index + 1); });
  }
  return data;
}

std::size_t Cases::first_for(const Kernel& kernel) const {
  const auto taken = [&](const Source& source) { return !skips(kernel, source); };
  return std::ranges::find_if(sources_, taken) - sources_.begin();
}

}  // namespace vkbench
