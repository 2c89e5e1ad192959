#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sweep/batch.h"
#include "sweep/cases.h"
#include "sweep/saver.h"

namespace vkbench {

struct BatchListener {
  // Hears of each variant, by its place in the batch, once its result is final.
  std::function<void(std::size_t index, const Entry& entry)> settled;
  std::function<void()> pause = [] {};  // All that have settled so far have been heard of.
  std::function<void(double done)> progress = [](double) {};  // From 0 to 1.
  // Hears of each variant on each source, and again if the batch has to start over.
  std::function<void(std::size_t index, std::size_t source, const Errors& errors)> judged =
      [](std::size_t, std::size_t, const Errors&) {};
};

// Validates and times batches of variants on one problem, so that their times compare.
class ProblemRun {
 public:
  // `variants` are all that batches may hold.
  ProblemRun(Session& session, const Spec& spec, const Problem& problem,
             std::span<const Variant> variants, const RunOptions& options, Saver* saver = nullptr);
  // A survey: each of these sources is judged in full, whatever has failed before, and no failure
  // is explained.
  ProblemRun(Session& session, const Spec& spec, const Problem& problem,
             std::span<const Variant> variants, const RunOptions& options,
             std::vector<Source> survey);

  // Makes times compare with this one, which an earlier run has measured.
  void anchor_to(const Variant& variant, const Timing& time);

  void run(std::span<const Variant> batch, const BatchListener& listener);

  void save_best(const Variant& variant);

  std::size_t case_count() const { return cases_.sources().size(); }
  // The earliest that any of the variants takes. Only times on it are ranked.
  const std::string& ranked_input() const { return cases_.sources().at(ranked_case_).input; }
  bool lacks_copy() const { return copy_tried_ && !copy_us_; }
  std::optional<double> copy_us() const { return copy_us_; }
  // The largest change in the device's speed that was seen, as a fraction.
  double drift() const { return drift_; }

 private:
  using Entries = std::span<Entry* const>;

  ProblemRun(Session& session, const Spec& spec, const Problem& problem,
             std::span<const Variant> variants, const RunOptions& options, Saver* saver,
             std::vector<Source> sources, Cases::Use use);

  Keep outputs_wanted() const { return saver_ != nullptr ? saver_->wanted() : Keep::none; }
  PoisonPlan poison_for(std::size_t index) const;
  Entry entry_for(const Variant& variant);
  void build(Entries entries);
  std::vector<Verdict> simulate(Entries entries, std::size_t index, Keep keep);
  void run_on_device(Entries entries, std::size_t index, std::vector<Verdict>& verdicts);
  void validate(Entries entries, std::size_t index, const BatchListener& listener);
  void time(Entries entries, std::size_t index);
  void repeat(Entries entries, std::size_t index);
  void judge(Entries entries, std::size_t index, const Case& data, std::vector<Verdict>& verdicts);

  void note_leaders(Entries entries);
  bool drop_helper(JobId suspect);

  Session& session_;
  const Spec& spec_;
  const Problem& problem_;
  const RunOptions& options_;
  Saver* saver_;
  bool is_survey_;
  Tolerances tolerances_;
  Cases cases_;

  std::size_t ranked_case_;
  JobId next_id_ = 0;
  JobId first_id_ = 0;           // Of the batch in hand.
  std::optional<Entry> anchor_;  // The first batch's winner, timed again beside each later batch.
  bool anchor_prepared_ = false;
  std::optional<double> best_us_;
  std::optional<double> copy_us_;
  bool copy_tried_ = false;
  double drift_ = 0;
};

}  // namespace vkbench
