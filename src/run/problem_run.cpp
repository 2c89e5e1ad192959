#include "run/problem_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "run/probes.h"
#include "run/ring.h"

namespace vkbench {
namespace {

bool skips(const Entry& entry, const Source& source) {
  return std::ranges::count(entry.kernel->skip_inputs, source.input) > 0;
}

}  // namespace

void check_memory(const Problem& problem, const Tolerances& tolerances, const DeviceInfo& device) {
  std::uint64_t on_device = 0;
  for (const Tensor& tensor : problem.tensors) {
    on_device += slot_bytes(tensor.layout.buffer_bytes());
  }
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

ProblemRun::ProblemRun(Session& session, const Spec& spec, const Problem& problem,
                       std::span<const Variant> variants, const RunOptions& options)
    : session_(session),
      spec_(spec),
      problem_(problem),
      options_(options),
      tolerances_(spec, variants),
      sources_(sources_of(spec, problem, options.data)) {
  // A lone variant sees each case once. Memory that is shared already costs nothing more.
  const std::uint64_t budget = std::max(available_memory() / 3, session.memory().bytes().size());
  const std::uint64_t wanted =
      variants.size() > 1 ? sources_.size() : std::min<std::size_t>(sources_.size(), 2);
  slots_.resize(
      std::clamp<std::uint64_t>(budget / References::slot_bytes(problem, tolerances_), 1, wanted));
}

const Case& ProblemRun::case_at(std::size_t index) {
  if (!references_) {
    references_.emplace(session_, spec_, problem_, tolerances_, options_.data.expected,
                        slots_.size());
  }
  const std::size_t place = std::min(index, slots_.size() - 1);
  std::optional<Slot>& slot = slots_[place];
  if (!slot || slot->source != index) {
    slot = {index, references_->make(sources_[index], place)};
  }
  return slot->data;
}

std::size_t ProblemRun::first_case_of(const Entry& entry) const {
  return std::ranges::find_if(sources_,
                              [&](const Source& source) { return !skips(entry, source); }) -
         sources_.begin();
}

// Repeats meet other poison and give a race its chance. Where they are costly, only the first
// input gets them, from its back-to-back runs.
std::uint32_t ProblemRun::runs_for(std::size_t index) const {
  constexpr std::uint64_t kCheapBytes = 16 << 20;
  const bool cheap = bytes_moved(problem_.tensors) <= kCheapBytes;
  // Any one integer poison might be the right answer.
  const bool integers = std::ranges::any_of(problem_.tensors, [](const Tensor& tensor) {
    return tensor.is_output && is_integer(tensor.layout.type);
  });
  return integers || (cheap && sources_[index].draw == 0) ? 2 : 1;
}

void ProblemRun::build(Entries entries) {
  Prepare request{problem_.tensors, options_.timed ? std::optional(options_.cache) : std::nullopt};
  anchor_prepared_ = anchor_ && anchor_->is_robust() == entries.front()->is_robust();
  if (anchor_prepared_) {
    request.jobs.push_back(anchor_->job);
  }
  anchor_prepared_ &= prepare(session_, request, entries).back().status == Status::ok;
  for (Entry* entry : entries) {
    Standing& standing = entry->standing;
    for (const Source& source : sources_) {
      if (source.draw == 0 && skips(*entry, source)) {
        standing.skipped_inputs.push_back(source.input);
      }
    }
    if (standing.status() == Status::ok && first_case_of(*entry) == sources_.size()) {
      standing.fail(Status::unsupported, "the kernel skips every input of this run");
    }
  }
}

void ProblemRun::validate(Entries entries, std::size_t index) {
  const Source& source = sources_[index];
  Validate request{.runs = runs_for(index), .save = save_};
  if (index == 0) {
    request.repeat = options_.timed ? Validate::Repeat::after_timing : Validate::Repeat::now;
  }
  std::vector<Standing*> standings;
  for (Entry* entry : entries) {
    Standing& standing = entry->standing;
    const bool settled = std::ranges::count(standing.failed_inputs, source.input) > 0;
    if (standing.can_run() && !skips(*entry, source) && !settled) {
      request.trials.push_back({entry->job.id, standing.status() == Status::ok});
      standings.push_back(&standing);
    }
  }
  if (standings.empty()) {
    return;
  }
  request.data = case_at(index);
  const auto judgements = session_.call(request, session_.profile().validating);
  for (std::size_t trial = 0; trial < judgements.size(); ++trial) {
    standings[trial]->add(source, judgements[trial]);
    if (!judgements[trial].fault.empty()) {
      save_.reset();
    }
  }
}

// If the anchor's time has clearly moved, the device's speed has, and so have the batch's times.
void ProblemRun::align_with_anchor(Times& times) {
  const Estimate then = anchor_->standing.time.value().us;
  const Estimate now = times.anchor.value().us;
  if (now.low <= then.high && then.low <= now.high) {
    return;
  }
  drift_ = std::max(drift_, std::abs(now.median / then.median - 1));
  const double scale = then.median / now.median;
  for (Measurement& measured : times.trials) {
    measured.us = {measured.us.median * scale, measured.us.low * scale, measured.us.high * scale};
  }
}

void ProblemRun::time(Entries entries, std::size_t index) {
  Time request{.best_us = best_us_, .save = save_};
  std::vector<Entry*> timed;
  for (Entry* entry : entries) {
    const Standing& standing = entry->standing;
    const bool right = standing.status() == Status::ok;
    const bool wanted =
        options_.time_wrong && standing.status() == Status::wrong && standing.values_only;
    if ((right || wanted) && first_case_of(*entry) == index) {
      request.trials.push_back({entry->job.id, right});
      timed.push_back(entry);
    }
  }
  if (timed.empty()) {
    return;
  }
  request.data = case_at(index);
  if (anchor_prepared_ && first_case_of(*anchor_) == index) {
    request.anchor = anchor_->job.id;
  }
  if (!copy_tried_) {
    request.copy = plan_copy(session_, bytes_moved(problem_.tensors), options_.cache);
  }
  Times times = session_.call(request, session_.profile().timing);
  if (!std::exchange(copy_tried_, true)) {
    copy_us_ = times.copy_us;
  }
  if (times.anchor) {
    align_with_anchor(times);
  }
  for (std::size_t trial = 0; trial < timed.size(); ++trial) {
    Standing& standing = timed[trial]->standing;
    const Measurement& measured = times.trials[trial];
    standing.add(sources_[index], times.left_behind[trial]);
    drift_ = std::max(drift_, std::abs(measured.drift));
    if (standing.status() == Status::ok || (options_.time_wrong && standing.values_only)) {
      standing.time = measured;
    }
    if (standing.status() != Status::ok) {
      save_.reset();
    } else if (standing.errors.largest.ulp <= options_.max_ulp.value_or(INFINITY)) {
      best_us_ = std::min(measured.us.high, best_us_.value_or(INFINITY));
    }
  }
}

std::vector<Entry> ProblemRun::run(std::span<const Variant> batch,
                                   const std::function<void(double)>& progress) {
  std::vector<Entry> entries;
  for (const Variant& variant : batch) {
    entries.push_back(make_entry(spec_, problem_, variant, tolerances_, next_id_++));
  }
  const auto attempt = [&](Entries group, std::string& stage) {
    stage = kWhileBuilding;
    build(group);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      if (progress) {
        progress(static_cast<double>(index + 1) / static_cast<double>(sources_.size() + 2));
      }
      stage = "on input " + sources_[index].input;
      validate(group, index);
    }
    stage = "in the timed runs";
    for (std::size_t index = 0; options_.timed && index < sources_.size(); ++index) {
      time(group, index);
    }
  };
  run_surviving(session_, entries, attempt, [&](JobId suspect) {
    const bool is_anchor = anchor_ && anchor_->job.id == suspect;
    if (is_anchor) {
      anchor_.reset();
    }
    copy_tried_ |= suspect == kCopyJob;
    return is_anchor || suspect == kCopyJob;
  });

  const auto pace = [](const Entry& entry) {
    const Standing& standing = entry.standing;
    return standing.status() == Status::ok && standing.time ? standing.time->us.median : INFINITY;
  };
  if (const auto best = std::ranges::min_element(entries, {}, pace);
      !anchor_ && best != entries.end() && std::isfinite(pace(*best))) {
    anchor_ = *best;
  }
  return entries;
}

void ProblemRun::save_right(const Variant& variant, const std::string& directory) {
  std::vector<Entry> entries{make_entry(spec_, problem_, variant, tolerances_, next_id_++)};
  run_surviving(session_, entries, [&](Entries group, std::string&) {
    build(group);
    session_.call(Validate{.data = case_at(first_case_of(*group.front())),
                           .trials = {{group.front()->job.id}},
                           .save = Save{directory, true}},
                  session_.profile().validating);
  });
}

}  // namespace vkbench
