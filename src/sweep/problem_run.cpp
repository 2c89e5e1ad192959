#include "sweep/problem_run.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "sweep/anchor.h"
#include "sweep/probes.h"

namespace vkbench {
namespace {

template <class Predicate>
std::vector<Entry*> those(std::span<Entry* const> entries, Predicate holds) {
  std::vector<Entry*> chosen;
  std::ranges::copy_if(entries, std::back_inserter(chosen),
                       [&](const Entry* entry) { return holds(*entry); });
  return chosen;
}

bool is_right(const Entry& entry) { return entry.result.status() == Status::ok; }

}  // namespace

ProblemRun::ProblemRun(Session& session, const Spec& spec, const Problem& problem,
                       std::span<const Variant> variants, const RunOptions& options, Saver* saver,
                       std::vector<Source> sources, Cases::Use use)
    : session_(session),
      spec_(spec),
      problem_(problem),
      options_(options),
      saver_(saver),
      is_survey_(use == Cases::Use::stream),
      tolerances_(spec, variants),
      cases_(session, spec, problem, tolerances_, options.data.expected, std::move(sources), use),
      ranked_case_(case_count() - 1) {
  for (const Variant& variant : variants) {
    ranked_case_ = std::min(ranked_case_, cases_.first_for(spec.kernels[variant.kernel]));
  }
}

ProblemRun::ProblemRun(Session& session, const Spec& spec, const Problem& problem,
                       std::span<const Variant> variants, const RunOptions& options, Saver* saver)
    : ProblemRun(session, spec, problem, variants, options, saver,
                 sources_of(spec, problem, options.data),
                 variants.size() > 1 ? Cases::Use::many_batches : Cases::Use::one_batch) {}

ProblemRun::ProblemRun(Session& session, const Spec& spec, const Problem& problem,
                       std::span<const Variant> variants, const RunOptions& options,
                       std::vector<Source> survey)
    : ProblemRun(session, spec, problem, variants, options, nullptr, std::move(survey),
                 Cases::Use::stream) {}

PoisonPlan ProblemRun::poison_for(std::size_t index) const {
  const Source& source = cases_.sources()[index];
  return is_survey_ ? poison_for_survey(problem_.tensors)
                    : poison_for_case(problem_.tensors, {.is_first = index == 0,
                                                         .is_first_draw = source.draw == 0,
                                                         .is_only_input = spec_.inputs.size() == 1,
                                                         .input = source.ordinal});
}

Entry ProblemRun::entry_for(const Variant& variant) {
  return make_entry(spec_, problem_, variant, tolerances_, next_id_++);
}

void ProblemRun::anchor_to(const Variant& variant, const Timing& time) {
  anchor_ = entry_for(variant);
  anchor_->result.time = Measurement{{time.us, time.low_us, time.high_us}};
  best_us_ = time.high_us;
}

void ProblemRun::build(Entries entries) {
  Prepare request{problem_.tensors,
                  options_.timed ? std::optional(options_.cache) : std::nullopt,
                  problem_.bytes_moved,
                  {},
                  options_.sanitize != Sanitize::off};
  anchor_prepared_ = anchor_ && anchor_->is_robust() == entries.front()->is_robust();
  if (anchor_prepared_) {
    request.jobs.push_back(anchor_->job);
  }
  anchor_prepared_ &= prepare(session_, request, entries).back().status == Status::ok;
  for (Entry* entry : entries) {
    for (const Source& source : cases_.sources()) {
      if (skips(*entry->kernel, source)) {
        add_once(entry->result.skipped_inputs, source.input);
      }
    }
    if (is_right(*entry) && cases_.first_for(*entry->kernel) == case_count()) {
      entry->result.preparation.status = Status::unsupported;
      entry->result.preparation.reason = "the kernel skips every input of this run";
    }
  }
}

void ProblemRun::judge(Entries entries, std::size_t index, const Case& data,
                       std::vector<Verdict>& verdicts) {
  using enum Diagnosis::Occasion;
  for (std::size_t trial = 0; trial < entries.size(); ++trial) {
    VariantResult& result = entries[trial]->result;
    if (session_.device().is_simulator() && !verdicts[trial].simulated) {
      continue;  // It was passed over.
    }
    result.add(cases_.sources()[index], verdicts[trial],
               options_.timed ? after_timing : back_to_back);
    if (outputs_wanted() != Keep::none) {
      saver_->save(problem_, data, session_.memory().bytes(), verdicts[trial]);
    }
    if (!verdicts[trial].findings.empty()) {
      result.time = options_.time_wrong && result.values_only ? result.time : std::nullopt;
    }
  }
}

std::vector<Verdict> ProblemRun::simulate(Entries entries, std::size_t index, Keep keep) {
  // In the simulator's units of work, of which a core does about 3,000 million in a second. Beside
  // a device it only has to find faults, and otherwise it must judge small problems whole.
  constexpr std::uint64_t kBudget = 1 << 25;
  constexpr std::uint64_t kLaterInputs = 8;
  const bool is_device = session_.device().is_simulator();
  const bool is_first = cases_.sources()[index].ordinal == cases_.sources().front().ordinal;
  Simulate request{.data = cases_.at(index), .keep = keep};
  if (options_.sanitize == Sanitize::sample) {
    request.budget = kBudget / (is_first ? 1 : kLaterInputs);
  }
  std::vector<Verdict> verdicts(entries.size());
  std::vector<Verdict*> asked;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const VariantResult& result = entries[at]->result;
    if (is_device || (is_right(*entries[at]) && !(is_survey_ && result.simulated))) {
      request.trials.push_back({entries[at]->job.id});
      asked.push_back(&verdicts[at]);
    }
  }
  if (!asked.empty()) {
    std::vector<Verdict> replies = session_.call(request, session_.profile().simulating);
    for (std::size_t at = 0; at < asked.size(); ++at) {
      *asked[at] = std::move(replies[at]);
    }
  }
  return verdicts;
}

// Adds to the simulator's verdicts. What it has found to be dangerous doesn't run.
void ProblemRun::run_on_device(Entries entries, std::size_t index, std::vector<Verdict>& verdicts) {
  Validate request{.data = cases_.at(index), .poison = poison_for(index), .keep = outputs_wanted()};
  std::vector<Verdict*> asked;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (const Entry& entry = *entries[at]; !verdicts[at].writes_stray) {
      request.trials.push_back({entry.job.id, !is_survey_ && is_right(entry)});
      request.will_repeat |= !is_survey_ && cases_.first_for(*entry.kernel) == index;
      asked.push_back(&verdicts[at]);
    }
  }
  std::vector<Verdict> replies = session_.call(request, session_.profile().validating);
  for (std::size_t at = 0; at < asked.size(); ++at) {
    Verdict& verdict = *asked[at];
    Verdict simulated = std::exchange(verdict, std::move(replies[at]));
    verdict.findings.insert(verdict.findings.begin(), simulated.findings.begin(),
                            simulated.findings.end());
    verdict.values_only &= simulated.values_only;
    verdict.simulated = std::move(simulated.simulated);
    if (verdict.outputs.empty()) {
      verdict.outputs = std::move(simulated.outputs);
    }
  }
}

void ProblemRun::validate(Entries entries, std::size_t index, const BatchListener& listener) {
  const Source& source = cases_.sources()[index];
  const bool on_simulator = session_.device().is_simulator();
  const bool simulates = options_.sanitize == Sanitize::all ||
                         (options_.sanitize == Sanitize::sample && source.draw == 0);
  const std::vector<Entry*> running = those(entries, [&](const Entry& entry) {
    return entry.result.can_run() && !skips(*entry.kernel, source) &&
           (is_survey_ || !entry.result.has_failed_on(source)) &&
           (!on_simulator ||
            (simulates && (is_right(entry) || !entry.result.diagnosis.findings.front().trace)));
  });
  if (running.empty()) {
    return;
  }
  std::vector<Verdict> verdicts =
      simulates ? simulate(running, index, outputs_wanted()) : std::vector<Verdict>(running.size());
  if (!on_simulator) {
    run_on_device(running, index, verdicts);
  }
  judge(running, index, cases_.at(index), verdicts);
  for (std::size_t trial = 0; trial < running.size(); ++trial) {
    listener.judged(running[trial]->job.id - first_id_, index, verdicts[trial].errors);
    if (on_simulator && options_.sanitize == Sanitize::all) {
      running[trial]->result.require_whole(source);
    }
  }
}

void ProblemRun::time(Entries entries, std::size_t index) {
  std::vector<Entry*> timed = those(entries, [&](const Entry& entry) {
    const VariantResult& result = entry.result;
    return is_right(entry) ||
           (options_.time_wrong && result.status() == Status::wrong && result.values_only);
  });
  if (timed.empty()) {
    return;
  }
  std::stable_partition(timed.begin(), timed.end(),
                        [](const Entry* entry) { return is_right(*entry); });
  Time request{.data = cases_.at(index),
               .best_us = index == ranked_case_ ? best_us_ : std::nullopt};
  for (const Entry* entry : timed) {
    (is_right(*entry) ? request.right : request.wrong).push_back(entry->job.id);
  }
  if (anchor_prepared_ && cases_.first_for(*anchor_->kernel) == index) {
    request.anchor = anchor_->job.id;
  }
  if (!copy_tried_) {
    request.copy = plan_copy(session_, problem_.bytes_moved, options_.cache);
  }
  Times times = session_.call(request, session_.profile().timing);
  if (request.anchor) {
    const Estimate then = anchor_->result.time.value().us;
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
    timed[trial]->result.time = times.jobs[trial];
    drift_ = std::max(drift_, std::abs(times.jobs[trial].drift));
  }
}

void ProblemRun::repeat(Entries entries, std::size_t index) {
  constexpr double kRepeatForUs = 500;
  const std::vector<Entry*> right = those(entries, is_right);
  if (right.empty()) {
    return;
  }
  Repeat request{.data = cases_.at(index), .keep = outputs_wanted()};
  for (const Entry* entry : right) {
    const auto& time = entry->result.time;
    const double runs = std::clamp(time ? kRepeatForUs / time->us.median : 0, 2.0, 16.0);
    request.runs.emplace_back(entry->job.id, static_cast<std::uint32_t>(runs));
  }
  std::vector<Verdict> verdicts = session_.call(request, session_.profile().validating);
  judge(right, index, request.data, verdicts);
}

void ProblemRun::note_leaders(Entries entries) {
  const std::vector<Entry*> timed = those(entries, [&](const Entry& entry) {
    return is_right(entry) && entry.result.time &&
           cases_.first_for(*entry.kernel) == ranked_case_ &&
           options_.is_accurate_enough(entry.result.errors.largest.ulp);
  });
  if (!timed.empty()) {
    const Entry* best = std::ranges::min(
        timed, {}, [](const Entry* entry) { return entry->result.time->us.median; });
    best_us_ = std::min(best->result.time->us.high, best_us_.value_or(HUGE_VAL));
    anchor_ = anchor_.value_or(*best);
  }
}

bool ProblemRun::drop_helper(JobId suspect) {
  if (anchor_ && anchor_->job.id == suspect) {
    anchor_.reset();
    return true;
  }
  copy_tried_ |= suspect == kCopyJob;
  return suspect == kCopyJob;
}

void ProblemRun::run(std::span<const Variant> batch, const BatchListener& listener) {
  first_id_ = next_id_;
  std::vector<Entry> entries(batch.size());
  std::ranges::transform(batch, entries.begin(),
                         [&](const Variant& variant) { return entry_for(variant); });
  const auto attempt = [&](Entries group, std::string& stage) {
    stage = "while it was being built, by the shader compiler or the driver";
    build(group);
    for (std::size_t index = 0; index < case_count(); ++index) {
      listener.progress(static_cast<double>(index + 1) / static_cast<double>(case_count() + 2));
      stage = "on input " + cases_.sources()[index].input;
      validate(group, index, listener);
    }
    // Last of all, so that what a kernel keeps in its scratch comes from another input.
    stage = options_.timed ? "in the timed runs" : "when run back to back";
    for (std::size_t index = 0;
         !is_survey_ && !session_.device().is_simulator() && index < case_count(); ++index) {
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
                {attempt, [&](JobId suspect) { return drop_helper(suspect); }, settled});
}

void ProblemRun::save_best(const Variant& variant) {
  anchor_.reset();
  std::vector<Entry> entries{entry_for(variant)};
  const auto attempt = [&](Entries group, std::string&) {
    build(group);
    if (is_right(entries.front())) {
      const std::size_t index = cases_.first_for(*entries.front().kernel);
      const Validate request{
          .data = cases_.at(index), .trials = {{entries.front().job.id}}, .keep = Keep::all};
      std::vector<Verdict> verdicts = session_.device().is_simulator()
                                          ? simulate(group, index, Keep::all)
                                          : session_.call(request, session_.profile().validating);
      saver_->save(problem_, request.data, session_.memory().bytes(), verdicts.front());
    }
  };
  run_surviving(session_, entries, {attempt});
  if (!is_right(entries.front())) {
    throw UserError({"--save"}, "the best variant failed when it was run again: " +
                                    entries.front().result.preparation.reason);
  }
}

}  // namespace vkbench
