#pragma once

#include <functional>

#include "layer/snapshot.h"

namespace vkbench::layer {

// What the layer has added to a command buffer: timestamps around each dispatch, snapshots of some,
// and at the end an event, by which the host sees that a run is over without waiting for it.
class Recording {
 public:
  Recording(Device& device, VkCommandBuffer commands, std::uint32_t family);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  void add_dispatch(Description description, const std::function<void()>& dispatch);
  void add_secondary(std::shared_ptr<Recording> secondary);
  void end_primary();

  // Each command buffer that is submitted has a number of its own, which its secondaries share.
  void note_submission(VkQueue queue, std::uint64_t submission);
  // False also where it was submitted again while it ran, since the event can't tell which is over.
  bool has_finished() const;
  bool runs_only_on(VkQueue queue) const;
  // Reports the runs since the last call, which must all be over.
  void collect();

 private:
  struct Entry {
    recording::Key key = 0;
    std::optional<std::uint32_t> query;  // The first of two.
    std::unique_ptr<Snapshot> snapshot;
    bool is_delivered = false;
  };

  bool is_unambiguous() const;
  std::optional<std::uint32_t> take_queries();
  void write_timestamp(const Entry& entry, std::uint32_t which) const;
  std::optional<double> microseconds_of(const Entry& entry) const;

  Device& device_;
  VkCommandBuffer commands_;
  std::uint32_t timestamp_bits_;
  std::vector<Entry> entries_;
  std::vector<VkQueryPool> pools_;
  std::uint32_t queries_ = 0;
  std::vector<std::shared_ptr<Recording>> secondaries_;
  VkEvent end_ = VK_NULL_HANDLE;
  std::uint64_t runs_ = 0;
  std::uint64_t last_submission_ = 0;
  bool runs_overlap_ = false;
  std::set<VkQueue> queues_;
};

// Collects the submissions that are over.
void collect_if(Device& device, const std::function<bool(const Recording&)>& is_over);

}  // namespace vkbench::layer
