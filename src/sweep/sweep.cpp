#include "sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/text.h"
#include "sweep/batch_size.h"
#include "sweep/probes.h"
#include "sweep/problem_run.h"
#include "sweep/search.h"

namespace vkbench {
namespace {

using SteadyClock = std::chrono::steady_clock;

std::optional<double> eligible_time(const Row& row, const ProblemRun& run,
                                    const RunOptions& options) {
  const bool accurate = row.accuracy && options.is_accurate_enough(row.accuracy->max_ulp);
  return row.status == Status::ok && row.time && accurate && timed_input(row) == run.ranked_input()
             ? std::optional(row.time->us)
             : std::nullopt;
}

class Sweep {
 public:
  Sweep(std::span<const Task> tasks, const RunOptions& options, const SweepListener& listener)
      : options_(options), listener_(listener), tasks_left_(tasks.size()), saver_(options.save) {
    for (const Task& task : tasks) {
      variants_ += static_cast<double>(task.variants.size());
      started_ |= !task.resumed.empty();
    }
  }

  void run(const Task& task);
  SweepResult finish();

 private:
  std::vector<Row> run_batch(const Task& task, ProblemRun& run, std::span<const Variant> batch);
  Row row_for(const Task& task, const Variant& variant, const Entry& entry, const ProblemRun& run);
  void flush();
  void report_progress(double more_variants) const;
  void call_out_noise(const Row& best, double drift);

  const RunOptions& options_;
  const SweepListener& listener_;
  SteadyClock::time_point start_ = SteadyClock::now();
  std::size_t tasks_left_;
  double variants_ = 0;
  double variants_done_ = 0;

  SweepResult result_;
  // Rows wait here until something has been built, so that a typing error replaces no results file.
  bool started_ = false;
  std::vector<Row> waiting_;
  std::vector<std::pair<const Task*, std::vector<Row>>> waiting_tasks_;
  // For each kernel tried, why its first variant couldn't be built; empty once one could.
  std::map<const Kernel*, std::string> build_errors_;

  Saver saver_;
  bool called_out_ = false;
};

void Sweep::report_progress(double more_variants) const {
  const double spent =
      options_.budget_seconds ? Stopwatch::seconds_since(start_) / *options_.budget_seconds : 0;
  listener_.progress(std::min(std::max(spent, (variants_done_ + more_variants) / variants_), 1.0));
}

Row Sweep::row_for(const Task& task, const Variant& variant, const Entry& entry,
                   const ProblemRun& run) {
  VariantResult result = entry.result;
  constexpr std::uint64_t kLoopCap = 65535;
  result.diagnosis.may_be_loop_cap = result.status() == Status::wrong && result.simulated &&
                                     result.simulated->most_iterations >= kLoopCap &&
                                     caps_loops(*task.session);
  Row row = blank_row(*task.spec, task.problem, variant, options_, task.session->device());
  record(result, task.problem, run.copy_us(), row);
  if (has_failed(row)) {
    row.replay = options_.replay(*task.spec, row, result.diagnosis.input);
  }
  return row;
}

void Sweep::flush() {
  if (started_ && !waiting_.empty()) {
    listener_.batch_finished(std::exchange(waiting_, {}));
  }
  if (waiting_.empty()) {
    for (const auto& [task, rows] : waiting_tasks_) {
      listener_.task_finished(*task, rows);
    }
    waiting_tasks_.clear();
  }
}

std::vector<Row> Sweep::run_batch(const Task& task, ProblemRun& run,
                                  std::span<const Variant> batch) {
  std::vector<Row> rows(batch.size());
  auto unsettled = static_cast<double>(batch.size());
  const auto settled = [&](std::size_t index, const Entry& entry) {
    waiting_.push_back(rows[index] = row_for(task, batch[index], entry, run));
    std::string& error = build_errors_.try_emplace(entry.kernel, rows[index].reason).first->second;
    if (!entry.result.preparation.spec_at_fault) {
      error.clear();
      started_ = true;
    }
    --unsettled;
    ++variants_done_;
  };

  run.run(batch,
          {settled, [&] { flush(); }, [&](double part) { report_progress(part * unsettled); }});

  return rows;
}

void Sweep::call_out_noise(const Row& best, double drift) {
  constexpr double kNoticeable = 0.02;
  const Timing& time = best.time.value();
  const double spread = (time.high_us - time.low_us) / 2 / time.us;
  if (std::max(spread, drift) > kNoticeable && !std::exchange(called_out_, true)) {
    listener_.notice(
        drift > spread
            ? fmt::format("the device is drifting: its speed changed by {:.0f}% during {}",
                          drift * 100, describe_problem(best))
            : fmt::format("the device is noisy: the best time for {} is known only to ±{:.0f}%",
                          describe_problem(best), spread * 100));
  }
}

void Sweep::run(const Task& task) {
  Session& session = *task.session;
  // In this order: those that have run, then those still to run.
  std::vector<Variant> variants = task.resumed_variants;
  variants.insert(variants.end(), task.variants.begin(), task.variants.end());
  std::vector<Row> rows = task.resumed;
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);

  ProblemRun run(session, *task.spec, task.problem, variants, options_, &saver_);
  const auto best_row = [&] {
    return std::ranges::min_element(rows, {}, [&](const Row& row) {
      return std::pair(row.status != Status::ok,
                       eligible_time(row, run, options_).value_or(INFINITY));
    });
  };
  if (const auto best = best_row(); best != rows.end() && eligible_time(*best, run, options_)) {
    run.anchor_to(variants[best - rows.begin()], *best->time);
  }
  std::optional<Search> search;
  double deadline = INFINITY;
  if (options_.budget_seconds) {
    const double now = Stopwatch::seconds_since(start_);
    deadline = now + (*options_.budget_seconds - now) / static_cast<double>(tasks_left_--);
    search.emplace(variants, options_.data.seed);
    for (const std::size_t index : order) {
      search->tell(index, eligible_time(rows[index], run, options_));
    }
  }

  BatchSize size(session.device(),
                 static_cast<double>(bytes_of(task.problem.tensors) * run.case_count()),
                 search ? 16 : 64);
  while (order.size() < variants.size()) {
    const double seconds_left = deadline - Stopwatch::seconds_since(start_);
    if (seconds_left <= 0 && !order.empty()) {
      break;
    }
    std::vector<std::size_t> picks(size.next(variants.size() - order.size(), seconds_left));
    std::iota(picks.begin(), picks.end(), order.size());
    if (search) {
      picks = search->next(picks.size());
    }
    std::vector<Variant> batch(picks.size());
    std::ranges::transform(picks, batch.begin(),
                           [&](std::size_t index) { return variants[index]; });

    const auto began = SteadyClock::now();
    const double references = session.profile().references;
    for (Row& row : run_batch(task, run, batch)) {
      rows.push_back(std::move(row));
    }
    size.took(Stopwatch::seconds_since(began) - (session.profile().references - references),
              batch.size());
    for (const std::size_t index : picks) {
      if (search) {
        search->tell(index, eligible_time(rows[order.size()], run, options_));
      }
      order.push_back(index);
    }
  }

  if (const auto best = best_row(); best != rows.end() && best->status == Status::ok) {
    if (saver_.wants_best()) {
      run.save_best(variants[order[best - rows.begin()]]);
    }
    if (best->time) {
      call_out_noise(*best, run.drift());
    }
  }
  if (run.lacks_copy()) {
    listener_.notice(fmt::format(
        "no copy could be timed beside {} {}: the device has no room for it, or it failed",
        task.spec->name, describe(task.problem)));
  }
  for (const std::size_t kernel : task.kernels_ruled_out) {
    Row& row = rows.emplace_back(
        blank_row(*task.spec, task.problem, {kernel}, options_, session.device()));
    row.status = Status::unsupported;
    row.reason = "no variant in any case: its `where` is false, or a list of its values is empty";
    waiting_.push_back(row);
  }
  result_.rows.insert(result_.rows.end(), rows.begin(), rows.end());
  waiting_tasks_.emplace_back(&task, std::move(rows));
  flush();
}

SweepResult Sweep::finish() {
  if (const auto error = std::ranges::find_if(waiting_, has_failed); error != waiting_.end()) {
    throw UserError(error->reason);
  }
  started_ = true;
  flush();
  for (const auto& [kernel, error] : build_errors_) {
    if (!error.empty()) {
      add_once(result_.unbuildable, error);
    }
  }
  return std::move(result_);
}

}  // namespace

SweepResult sweep(std::span<const Task> tasks, const RunOptions& options,
                  const SweepListener& listener) {
  Sweep sweep(tasks, options, listener);
  for (const Task& task : tasks) {
    sweep.run(task);
  }
  return sweep.finish();
}

}  // namespace vkbench
