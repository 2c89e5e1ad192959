#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "run/batch.h"
#include "run/cases.h"

namespace vkbench {

struct BatchListener {
  // Hears of each variant, by its place in the batch, once its standing is final.
  std::function<void(std::size_t index, const Entry& entry)> settled;
  std::function<void()> pause = [] {};  // All that have settled so far have been heard of.
  std::function<void(double done)> progress = [](double) {};  // From 0 to 1.
};

// Validates and times batches of variants on one problem, so that their times compare.
class ProblemRun {
 public:
  // `variants` are all that batches may hold.
  ProblemRun(Session& session, const Spec& spec, const Problem& problem,
             std::span<const Variant> variants, const RunOptions& options);

  // Makes times compare with this one, which an earlier run has measured.
  void anchor_to(const Variant& variant, const Timing& time);

  void run(std::span<const Variant> batch, const BatchListener& listener);

  // Until it is used: asks for the tensors of the first variant that is wrong.
  std::optional<Save>& save_request() { return save_; }
  void save_right(const Variant& variant, const std::string& directory);

  std::size_t case_count() const { return cases_.sources().size(); }
  std::optional<double> copy_us() const { return copy_us_; }
  // The largest change in the device's speed that was seen, as a fraction.
  double drift() const { return drift_; }

 private:
  using Entries = std::span<Entry* const>;

  Entry entry_for(const Variant& variant);
  void build(Entries entries);
  void validate(Entries entries, std::size_t index);
  void time(Entries entries, std::size_t index);
  void repeat(Entries entries, std::size_t index);
  void judge(Entries entries, std::size_t index, const std::vector<Judgement>& judgements);

  void note_leaders(Entries entries);
  bool excuse(JobId suspect);

  Session& session_;
  const Spec& spec_;
  const Problem& problem_;
  const RunOptions& options_;
  Tolerances tolerances_;
  Cases cases_;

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
