#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "run/batch.h"

namespace vkbench {

// Refuses a problem that won't fit in host or device memory, with the size that it needs.
void check_memory(const Problem& problem, const Tolerances& tolerances, const DeviceInfo& device);

// Validates and times batches of variants on one problem, so that their times compare.
class ProblemRun {
 public:
  // `variants` are all that batches may hold.
  ProblemRun(Session& session, const Spec& spec, const Problem& problem,
             std::span<const Variant> variants, const RunOptions& options);

  // `progress` hears what part of the batch is done, from 0 to 1.
  std::vector<Entry> run(std::span<const Variant> batch,
                         const std::function<void(double)>& progress = {});

  // Until it is used: asks for the tensors of the first variant that is wrong.
  std::optional<Save>& save_request() { return save_; }
  void save_right(const Variant& variant, const std::string& directory);

  std::size_t case_count() const { return sources_.size(); }
  std::optional<double> copy_us() const { return copy_us_; }
  // The largest change in the device's speed that was seen, as a fraction.
  double drift() const { return drift_; }

 private:
  using Entries = std::span<Entry* const>;

  const Case& case_at(std::size_t index);
  void build(Entries entries);
  void validate(Entries entries, std::size_t index);
  void time(Entries entries, std::size_t index);
  void align_with_anchor(Times& times);
  std::uint32_t runs_for(std::size_t index) const;
  std::size_t first_case_of(const Entry& entry) const;

  Session& session_;
  const Spec& spec_;
  const Problem& problem_;
  const RunOptions& options_;
  Tolerances tolerances_;
  std::vector<Source> sources_;

  // The first cases keep their slots. Those that don't fit share the last.
  struct Slot {
    std::size_t source;
    Case data;
  };
  std::vector<std::optional<Slot>> slots_;
  std::optional<References> references_;

  JobId next_id_ = 0;
  std::optional<Entry> anchor_;  // The first batch's winner, timed again beside each later batch.
  bool anchor_prepared_ = false;
  std::optional<double> best_us_;
  std::optional<double> copy_us_;
  bool copy_tried_ = false;
  double drift_ = 0;
  std::optional<Save> save_;
};

}  // namespace vkbench
