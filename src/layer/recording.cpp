#include "layer/recording.h"

#include <algorithm>
#include <utility>

#include "launch/device_info.h"
#include "layer/link.h"

namespace vkbench::layer {
namespace {

constexpr std::uint32_t kPoolSize = 256;

}  // namespace

Recording::Recording(Device& device, VkCommandBuffer commands, std::uint32_t family)
    : device_(device),
      commands_(commands),
      timestamp_bits_(device.families.at(family).timestampValidBits) {}

Recording::~Recording() {
  for (const Entry& entry : entries_) {
    if (entry.snapshot && !entry.is_delivered) {
      Link::get().wanted.insert(entry.key);
    }
  }
  device_.spare_query_pools.insert(device_.spare_query_pools.end(), pools_.begin(), pools_.end());
  device_.next.DestroyEvent(device_.handle, end_, nullptr);
}

std::optional<std::uint32_t> Recording::take_queries() {
  if (queries_ % kPoolSize == 0) {
    const VkQueryPoolCreateInfo request{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = kPoolSize};
    VkQueryPool pool = VK_NULL_HANDLE;
    if (!device_.spare_query_pools.empty()) {
      pool = device_.spare_query_pools.back();
      device_.spare_query_pools.pop_back();
    } else if (device_.next.CreateQueryPool(device_.handle, &request, nullptr, &pool) !=
               VK_SUCCESS) {
      return std::nullopt;
    }
    device_.next.CmdResetQueryPool(commands_, pools_.emplace_back(pool), 0, kPoolSize);
  }
  return std::exchange(queries_, queries_ + 2);
}

// Each is written once all before it is done. That adds no barrier, and so dispatches that overlap
// share their time as they would without the layer.
void Recording::write_timestamp(const Entry& entry, std::uint32_t which) const {
  if (entry.query) {
    device_.next.CmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                   pools_[*entry.query / kPoolSize],
                                   *entry.query % kPoolSize + which);
  }
}

void Recording::add_dispatch(Description description, const std::function<void()>& dispatch) {
  Link& link = Link::get();
  Entry& entry = entries_.emplace_back(Entry{link.introduce(description.dispatch),
                                             timestamp_bits_ > 0 ? take_queries() : std::nullopt});
  if (link.wanted.contains(entry.key)) {
    entry.snapshot = Snapshot::make(device_, std::move(description));
  }
  if (entry.snapshot) {
    link.wanted.erase(entry.key);
    entry.snapshot->record_copies(commands_, Snapshot::Moment::before);
  }
  write_timestamp(entry, 0);
  dispatch();
  write_timestamp(entry, 1);
  if (entry.snapshot) {
    entry.snapshot->record_copies(commands_, Snapshot::Moment::after);
  }
}

void Recording::add_secondary(std::shared_ptr<Recording> secondary) {
  secondaries_.push_back(std::move(secondary));
}

void Recording::end_primary() {
  const VkEventCreateInfo request{VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
  if (device_.next.CreateEvent(device_.handle, &request, nullptr, &end_) == VK_SUCCESS) {
    device_.next.CmdSetEvent(commands_, end_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  }
}

void Recording::note_submission(VkQueue queue, std::uint64_t submission) {
  runs_overlap_ |= runs_ > 0 && submission != last_submission_;
  last_submission_ = submission;
  if (runs_++ == 0 && end_ != VK_NULL_HANDLE) {
    device_.next.ResetEvent(device_.handle, end_);
  }
  queues_.insert(queue);
  for (const auto& secondary : secondaries_) {
    secondary->note_submission(queue, submission);
  }
}

bool Recording::is_unambiguous() const {
  return !runs_overlap_ && std::ranges::all_of(secondaries_, &Recording::is_unambiguous);
}

bool Recording::has_finished() const {
  return runs_ == 0 || (end_ != VK_NULL_HANDLE && is_unambiguous() &&
                        device_.next.GetEventStatus(device_.handle, end_) == VK_EVENT_SET);
}

bool Recording::runs_only_on(VkQueue queue) const {
  return queues_.size() == queues_.count(queue) &&
         std::ranges::all_of(secondaries_,
                             [&](const auto& each) { return each->runs_only_on(queue); });
}

std::optional<double> Recording::microseconds_of(const Entry& entry) const {
  std::array<std::uint64_t, 2> ticks{};
  if (!entry.query ||
      device_.next.GetQueryPoolResults(device_.handle, pools_[*entry.query / kPoolSize],
                                       *entry.query % kPoolSize, 2, sizeof ticks, ticks.data(),
                                       sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
    return std::nullopt;
  }
  return Clock{device_.nanoseconds_per_tick, timestamp_bits_}.microseconds_between(ticks[0],
                                                                                   ticks[1]);
}

void Recording::collect() {
  if (runs_ == 0) {
    return;
  }
  std::vector<recording::Run> runs;
  runs.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    runs.push_back({entry.key, runs_, microseconds_of(entry), entry.snapshot != nullptr});
  }
  Link::get().report(runs);
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    // Without its timestamps it hasn't run, as on a device that is lost.
    const bool has_run = runs[index].us || !entry.query;
    if (entry.snapshot && has_run &&
        (!std::exchange(entry.is_delivered, true) || Link::get().wanted.erase(entry.key) > 0)) {
      Link::get().deliver(entry.key, entry.snapshot->parts());
    }
  }
  runs_ = 0;
  runs_overlap_ = false;
  queues_.clear();
  for (const auto& secondary : secondaries_) {
    if (secondary->last_submission_ == last_submission_) {
      secondary->collect();
    }
  }
}

void collect_if(Device& device, const std::function<bool(const Recording&)>& is_over) {
  const Lock lock;
  for (const auto& each : std::exchange(device.submitted, {})) {
    is_over(*each) ? each->collect() : void(device.submitted.insert(each));
  }
}

}  // namespace vkbench::layer
