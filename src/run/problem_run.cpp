#include "run/problem_run.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "run/anchor.h"
#include "run/probes.h"
#include "run/ring.h"

namespace vkbench {
namespace {

template <class Predicate>
std::vector<Entry*> those(std::span<Entry* const> entries, Predicate holds) {
  std::vector<Entry*> chosen;
  std::ranges::copy_if(entries, std::back_inserter(chosen),
                       [&](const Entry* entry) { return holds(*entry); });
  return chosen;
}

bool is_right(const Entry& entry) { return entry.standing.status() == Status::ok; }

}  // namespace

ProblemRun::ProblemRun(Session& session, const Spec& spec, const Problem& problem,
                       std::span<const Variant> variants, const RunOptions& options)
    : session_(session),
      spec_(spec),
      problem_(problem),
      options_(options),
      tolerances_(spec, variants),
      cases_(session, spec, problem, tolerances_, options.data, variants.size() > 1) {}

Entry ProblemRun::entry_for(const Variant& variant) {
  return make_entry(spec_, problem_, variant, tolerances_, next_id_++);
}

void ProblemRun::anchor_to(const Variant& variant, const Timing& time) {
  anchor_ = entry_for(variant);
  anchor_->standing.time = Measurement{{time.us, time.low_us, time.high_us}};
  best_us_ = time.high_us;
}

void ProblemRun::build(Entries entries) {
  Prepare request{problem_.tensors, options_.timed ? std::optional(options_.cache) : std::nullopt};
  anchor_prepared_ = anchor_ && anchor_->is_robust() == entries.front()->is_robust();
  if (anchor_prepared_) {
    request.jobs.push_back(anchor_->job);
  }
  anchor_prepared_ &= prepare(session_, request, entries).back().status == Status::ok;
  for (Entry* entry : entries) {
    for (const Source& source : cases_.sources()) {
      if (skips(*entry->kernel, source)) {
        add_once(entry->standing.skipped_inputs, source.input);
      }
    }
    if (is_right(*entry) && cases_.first_for(*entry->kernel) == case_count()) {
      entry->standing.fail(Status::unsupported, "the kernel skips every input of this run");
    }
  }
}

void ProblemRun::judge(Entries entries, std::size_t index,
                       const std::vector<Judgement>& judgements) {
  for (std::size_t trial = 0; trial < entries.size(); ++trial) {
    Standing& standing = entries[trial]->standing;
    standing.add(cases_.sources()[index], judgements[trial]);
    if (!judgements[trial].fault.empty()) {
      save_.reset();
      standing.time = options_.time_wrong && standing.values_only ? standing.time : std::nullopt;
    }
  }
}

void ProblemRun::validate(Entries entries, std::size_t index) {
  const Source& source = cases_.sources()[index];
  const std::vector<Entry*> running = those(entries, [&](const Entry& entry) {
    return entry.standing.can_run() && !skips(*entry.kernel, source) &&
           !contains(entry.standing.failed_inputs, source.input);
  });
  if (running.empty()) {
    return;
  }
  Validate request = cases_.plan_runs(index);
  for (const Entry* entry : running) {
    request.trials.push_back({entry->job.id, is_right(*entry)});
    request.will_repeat |= cases_.first_for(*entry->kernel) == index;
  }
  request.data = cases_.at(index);
  request.save = save_;
  judge(running, index, session_.call(request, session_.profile().validating));
}

void ProblemRun::time(Entries entries, std::size_t index) {
  std::vector<Entry*> timed = those(entries, [&](const Entry& entry) {
    const Standing& standing = entry.standing;
    return is_right(entry) ||
           (options_.time_wrong && standing.status() == Status::wrong && standing.values_only);
  });
  if (timed.empty()) {
    return;
  }
  std::stable_partition(timed.begin(), timed.end(),
                        [](const Entry* entry) { return is_right(*entry); });
  Time request{.data = cases_.at(index), .best_us = best_us_};
  for (const Entry* entry : timed) {
    (is_right(*entry) ? request.right : request.wrong).push_back(entry->job.id);
  }
  if (anchor_prepared_ && cases_.first_for(*anchor_->kernel) == index) {
    request.anchor = anchor_->job.id;
  }
  if (!copy_tried_) {
    request.copy = plan_copy(session_, bytes_moved(problem_.tensors), options_.cache);
  }
  Times times = session_.call(request, session_.profile().timing);
  if (request.anchor) {
    const Estimate then = anchor_->standing.time.value().us;
    if (has_jumped(then, times.anchor.value().us)) {
      times =
          session_.call(request, session_.profile().timing);  // It may have been a passing load.
    }
    drift_ = std::max(drift_, align_with_anchor(then, times));
  }
  if (!std::exchange(copy_tried_, true)) {
    copy_us_ = times.copy_us;
  }
  for (std::size_t trial = 0; trial < timed.size(); ++trial) {
    timed[trial]->standing.time = times.jobs[trial];
    drift_ = std::max(drift_, std::abs(times.jobs[trial].drift));
  }
}

void ProblemRun::repeat(Entries entries, std::size_t index) {
  constexpr double kRepeatForUs = 500;
  const std::vector<Entry*> right = those(entries, is_right);
  if (right.empty()) {
    return;
  }
  Repeat request{.data = cases_.at(index), .after_timing = options_.timed, .save = save_};
  for (const Entry* entry : right) {
    const auto& time = entry->standing.time;
    const double runs = std::clamp(time ? kRepeatForUs / time->us.median : 0, 2.0, 16.0);
    request.runs.emplace_back(entry->job.id, static_cast<std::uint32_t>(runs));
  }
  judge(right, index, session_.call(request, session_.profile().validating));
}

void ProblemRun::note_leaders(Entries entries) {
  const std::vector<Entry*> timed = those(entries, [&](const Entry& entry) {
    return is_right(entry) && entry.standing.time &&
           options_.is_accurate_enough(entry.standing.errors.largest.ulp);
  });
  if (!timed.empty()) {
    const Entry* best = std::ranges::min(
        timed, {}, [](const Entry* entry) { return entry->standing.time->us.median; });
    best_us_ = std::min(best->standing.time->us.high, best_us_.value_or(HUGE_VAL));
    anchor_ = anchor_.value_or(*best);
  }
}

bool ProblemRun::excuse(JobId suspect) {
  if (anchor_ && anchor_->job.id == suspect) {
    anchor_.reset();
    return true;
  }
  copy_tried_ |= suspect == kCopyJob;
  return suspect == kCopyJob;
}

void ProblemRun::run(std::span<const Variant> batch, const BatchListener& listener) {
  std::vector<Entry> entries(batch.size());
  std::ranges::transform(batch, entries.begin(),
                         [&](const Variant& variant) { return entry_for(variant); });
  const auto attempt = [&](Entries group, std::string& stage) {
    stage = kWhileBuilding;
    build(group);
    for (std::size_t index = 0; index < case_count(); ++index) {
      listener.progress(static_cast<double>(index + 1) / static_cast<double>(case_count() + 2));
      stage = "on input " + cases_.sources()[index].input;
      validate(group, index);
    }
    // Last of all, so that what a kernel keeps in its scratch comes from another input.
    stage = options_.timed ? "in the timed runs" : "when run back to back";
    for (std::size_t index = 0; index < case_count(); ++index) {
      const std::vector<Entry*> starting = those(
          group, [&](const Entry& entry) { return cases_.first_for(*entry.kernel) == index; });
      if (options_.timed) {
        time(starting, index);
      }
      repeat(starting, index);
    }
  };
  const auto settled = [&](Entries group) {
    note_leaders(group);
    for (const Entry* entry : group) {
      listener.settled(entry - entries.data(), *entry);
    }
    listener.pause();
  };
  run_surviving(session_, entries,
                {attempt, [&](JobId suspect) { return excuse(suspect); }, settled});
}

void ProblemRun::save_right(const Variant& variant, const std::string& directory) {
  anchor_.reset();
  std::vector<Entry> entries{entry_for(variant)};
  const auto attempt = [&](Entries group, std::string&) {
    build(group);
    if (is_right(entries.front())) {
      session_.call(Validate{.data = cases_.at(cases_.first_for(*entries.front().kernel)),
                             .trials = {{entries.front().job.id}},
                             .save = Save{directory, true}},
                    session_.profile().validating);
    }
  };
  run_surviving(session_, entries, {attempt});
  if (!is_right(entries.front())) {
    throw UserError({"--save"}, "the best variant failed when it was run again: " +
                                    entries.front().standing.preparation.reason);
  }
}

}  // namespace vkbench
