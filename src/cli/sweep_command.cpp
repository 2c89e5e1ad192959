#include "cli/sweep_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "cli/problem_table.h"
#include "cli/progress.h"
#include "result/csv.h"
#include "sweep/saver.h"
#include "sweep/sweep.h"
#include "sweep/variant_result.h"

namespace vkbench {
namespace {

TensorFiles tensor_files(const std::string& flag, const std::vector<std::string>& pairs) {
  TensorFiles files;
  for (const std::string& pair : pairs) {
    const auto [tensor, path] = parse_pair(flag, pair, "=", "TENSOR=FILE.npy");
    if (!files.emplace(tensor, tensor_file_for(tensor, path)).second) {
      throw UserError({flag}, fmt::format("'{}' is given twice", tensor));
    }
  }
  return files;
}

Shard parse_shard(const std::string& text) {
  const auto [part, parts] = parse_pair("--shard", text, "/", "K/N");
  const Shard shard{parse_count("--shard", part, 1) - 1, parse_count("--shard", parts, 1)};
  if (shard.index >= shard.count) {
    throw UserError({"--shard"},
                    fmt::format("K runs from 1 to {}, so there is no part {}", parts, part));
  }
  return shard;
}

std::unique_ptr<ResultsWriter> open_results(const std::filesystem::path& path,
                                            std::span<const Spec> specs, std::vector<Row> kept) {
  std::vector<std::string> params;
  std::vector<std::string> tunables;
  for (const Spec& spec : specs) {
    for (const Param& param : spec.params) {
      add_once(params, param.name);
    }
    for (const Kernel& kernel : spec.kernels) {
      for (const Tunable& tunable : kernel.tunables) {
        add_once(tunables, tunable.name);
      }
    }
  }
  return std::make_unique<ResultsWriter>(path, params, tunables, std::move(kept));
}

bool ran(const Row& row) { return row.status != Status::unsupported; }

// Each spec of a check, and each of a user's own kernels, must run on something. Other shards may
// have run what this one lacks, unless it has no variants at all.
std::vector<std::string> what_ran_on_nothing(std::span<const Spec> specs,
                                             std::span<const Task> tasks, std::span<const Row> rows,
                                             const RunOptions& options) {
  const bool is_whole = options.shard.count == 1;
  std::vector<std::string> idle;
  for (const Spec& spec : specs) {
    const std::string hash = spec_hash_of(spec, options);
    std::map<std::string, bool> has_run;  // For each kernel that has rows.
    for (const Row& row : rows) {
      if (row.spec_hash == hash) {
        has_run[row.kernel] |= ran(row) || (!is_whole && !row.shader_hash.empty());
      }
    }
    const std::size_t before = idle.size();
    for (const Kernel& kernel : spec.kernels) {
      if (!kernel.built_in && !kernel.inherited && has_run.contains(kernel.name) &&
          !has_run[kernel.name]) {
        idle.push_back(fmt::format("the kernel {} of {}", kernel.name, spec.given_as));
      }
    }
    const bool any_ran =
        std::ranges::any_of(has_run, [](const auto& kernel) { return kernel.second; });
    const bool may_run_elsewhere = !is_whole && std::ranges::any_of(tasks, [&](const Task& task) {
      return task.spec == &spec && task.has_own_kernel;
    });
    if (!any_ran && !may_run_elsewhere && idle.size() == before) {
      idle.push_back(spec.given_as);
    }
  }
  return idle;
}

}  // namespace

SweepCommand::SweepCommand(CommandLine& line, Kind kind) : kind_(kind), flags_(line) {
  line.flag("--cases", cases_, "The spec's cases, in place of its default problem");
  line.option("--problems", "FILE", problems_,
              "A problem for each row of a CSV table, with a column for each param");
  line.repeated("--input", "A,B", inputs_, "Only these of the spec's inputs");
  line.repeated("--load", "x=FILE", loads_,
                "An input tensor from a .npy file, or FILE:NAME of .npz or safetensors");
  line.repeated("--expect", "y=FILE", expects_,
                "An output's reference, from the same kinds of file");
  line.option("--save", "DIR", save_,
              "Write the tensors of the first wrong variant, else the best");
  line.option("--cache", "cold|hot", cache_,
              "Whether timed runs find their data cached (default cold)");
  line.flag("--time-wrong", time_wrong_, "Also time variants whose only fault is in their values");
  line.flag("--resume", resume_, "Go on from the rows in the --csv file");
  line.option("--shard", "K/N", shard_, "Run part K, from 1, of N");
}

RunOptions SweepCommand::options() const {
  RunOptions options = flags_.run_options();
  options.data.inputs = split_names("--input", inputs_);
  options.data.loaded = tensor_files("--load", loads_);
  options.data.expected = tensor_files("--expect", expects_);
  for (const TensorFiles* files : {&options.data.loaded, &options.data.expected}) {
    for (const auto& [tensor, file] : *files) {
      const std::uint64_t so_far = hash_text(tensor, options.data.files_hash);
      options.data.files_hash = hash_text(read_as_npy(file), so_far);
    }
    if (files == &options.data.loaded) {
      options.data.loaded_hash = options.data.files_hash;
    }
  }
  if (cases_ && problems_) {
    throw UserError({"--problems"}, "takes the place of the cases, so it can't go with --cases");
  }
  if (problems_) {
    flags_.reports().check_apart_from(std::vector<std::filesystem::path>{*problems_});
  }
  const std::string cache = lower_case(cache_.value_or("cold"));
  if (cache != "cold" && cache != "hot") {
    throw UserError({"--cache"}, fmt::format("'{}' is neither cold nor hot", *cache_));
  }
  options.cache = cache == "hot" ? CacheMode::hot : CacheMode::cold;
  options.timed = kind_ == Kind::tune || (kind_ == Kind::ranking && !flags_.is_on_simulator());
  options.time_wrong = time_wrong_;
  options.shard = parse_shard(shard_.value_or("1/1"));
  if (resume_ && flags_.reports().csv.value_or("-") == "-") {
    throw UserError({"--resume"}, "needs the file to go on from, as --csv FILE");
  }
  options.save = save_;
  Saver(options.save).make_folder();
  options.replay = [this](const Spec& spec, const Row& row, const std::string& input) {
    return replay(spec, row, input);
  };
  return options;
}

std::string SweepCommand::replay(const Spec& spec, const Row& row, const std::string& input) const {
  std::string command = "vkbench " + flags_.replay(spec, row);
  if (!input.empty() && (loads_.empty() || !inputs_.empty())) {
    command += " --input " + shell_quoted(input);
  }
  for (const std::string& pair : loads_) {
    command += " --load " + shell_quoted(pair);
  }
  for (const std::string& pair : expects_) {
    command += " --expect " + shell_quoted(pair);
  }
  return command;
}

// A case that no kernel covers is no fault of a check, and other shards may have run what this
// lacks.
bool SweepCommand::ran_own_kernel(const Task& task, std::span<const Row> rows,
                                  const RunOptions& options) const {
  const auto own = [&](const Row& row) {
    return ran(row) && !std::ranges::find(task.spec->kernels, row.kernel, &Kernel::name)->inherited;
  };
  const bool chosen_by_name = !options.kernels.empty() && std::ranges::any_of(rows, ran);
  return kind_ == Kind::check || chosen_by_name || std::ranges::any_of(rows, own) ||
         (options.shard.count > 1 && task.has_own_kernel);
}

// A check also runs the variants that NVIDIA's and AMD's GPUs would get.
std::vector<Task> SweepCommand::plan(std::span<const Spec> specs, const RunOptions& options,
                                     std::deque<Session>& sessions) const {
  std::vector<std::vector<ProblemRow>> tables;
  for (const Spec& spec : specs) {
    tables.push_back(problems_ ? read_problem_table(*problems_, spec) : std::vector<ProblemRow>());
  }
  SessionOptions device = flags_.session_options();
  sessions.emplace_back(device);
  for (const char* name : {"sim32", "sim64"}) {
    if (kind_ == Kind::check && options.sanitize != Sanitize::off && !flags_.is_on_simulator()) {
      device.device = name;
      sessions.emplace_back(device);
    }
  }
  std::vector<Task> tasks;
  for (Session& session : sessions) {
    std::vector<std::vector<Problem>> problems;
    for (const Spec& spec : specs) {
      const std::vector<Override> given = flags_.overrides_for(spec);
      problems.push_back(
          problems_ ? make_problems(spec, tables[problems.size()], given, session.facts())
          : cases_ || kind_ == Kind::check ? make_cases(spec, given, session.facts())
                                           : make_problems(spec, given, session.facts()));
    }
    std::ranges::move(plan_run(session, specs, std::move(problems), options),
                      std::back_inserter(tasks));
  }
  std::ranges::stable_sort(tasks, {}, &Task::spec);
  if (kind_ == Kind::check) {
    find_kernels_ruled_out(tasks, options);
  }
  return tasks;
}

int SweepCommand::run(std::span<const Spec> specs, const RunOptions& options) {
  ReportPaths reports = flags_.reports();
  const bool prints_table = !reports.uses_standard_output() && kind_ != Kind::tune;
  std::vector<Row> kept = resume_ ? read_interrupted_results(*reports.csv) : std::vector<Row>{};
  std::erase_if(kept, std::not_fn(is_resumable));

  std::deque<Session> sessions;
  std::vector<Task> tasks = plan(specs, options, sessions);
  if (resume_) {
    resume_from(kept, reports.csv->string(), options, tasks);
  }
  const std::size_t resumed = kept.size();
  const auto csv = reports.csv ? open_results(*reports.csv, specs, std::move(kept)) : nullptr;

  ProgressBar bar;
  std::vector<Row> unprinted;
  std::vector<std::string> left_out;
  bool printed = false;
  const auto task_finished = [&](const Task& task, std::span<const Row> rows) {
    if (!ran_own_kernel(task, rows, options)) {
      left_out.push_back(fmt::format("{} {}", task.spec->name, describe(task.problem)));
    }
    unprinted.insert(unprinted.end(), rows.begin(), rows.end());
    const bool ends_spec = &task == &tasks.back() || (&task + 1)->spec != task.spec;
    if (prints_table && !unprinted.empty() && (options.timed || ends_spec)) {
      bar.clear();
      print(std::exchange(printed, true) ? "\n" : "");
      print((options.timed ? ranking_table : check_table)(std::exchange(unprinted, {})));
    }
  };
  SweepResult result = sweep(tasks, options,
                             {.progress = [&](double done) { bar.show(done); },
                              .batch_finished =
                                  [&](std::span<const Row> rows) {
                                    if (csv) {
                                      bar.clear();
                                      csv->append(rows);
                                    }
                                  },
                              .task_finished = task_finished,
                              .notice =
                                  [&](const std::string& message) {
                                    bar.clear();
                                    tell(message);
                                  }});
  bar.clear();
  rows_ = std::move(result.rows);
  flags_.print_profile(sessions, rows_.size() - resumed);

  const bool may_idle =
      options.shard.count > 1 && std::ranges::any_of(tasks, &Task::has_own_kernel);
  if (!rows_.empty()) {
    reports.csv.reset();
  }
  if (!rows_.empty() || may_idle) {
    write_reports(reports, rows_);
  }
  std::ranges::for_each(result.unbuildable, tell);
  for (const std::string& problem : left_out) {
    tell(fmt::format(
        "none of the spec's own kernels ran for {}: each is unsupported, or its `where` is false",
        problem));
  }
  const std::vector<std::string> unchecked = kind_ == Kind::check
                                                 ? what_ran_on_nothing(specs, tasks, rows_, options)
                                                 : std::vector<std::string>{};
  for (const std::string& what : unchecked) {
    tell(what + " ran on nothing: each variant is unsupported, or its `where` is false");
  }
  if (rows_.empty() && may_idle) {
    tell("this shard has no variants");
  }
  return !result.unbuildable.empty()               ? kBadUsage
         : std::ranges::any_of(rows_, has_failed)  ? kFailed
         : !left_out.empty() || !unchecked.empty() ? kNothingRan
                                                   : kAllRight;
}

}  // namespace vkbench
