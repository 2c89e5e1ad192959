#include "sweep/plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "sweep/batch.h"
#include "sweep/cases.h"
#include "sweep/saver.h"

namespace vkbench {
namespace {

constexpr std::size_t kMostRows = 2'000'000;

[[noreturn]] void refuse(const std::string& file, const std::string& cause) {
  throw UserError({file}, "cannot be resumed: " + cause);
}

std::string tolerance_text(const Row& row) {
  return row.tolerance_override ? fmt::format("{:g}", *row.tolerance_override) : "none";
}

void check_same_run(const Row& saved, const Row& blank, const std::vector<std::string>& inputs,
                    bool timed, const std::string& file) {
  const auto require = [&](const char* what, const auto& then, const auto& now) {
    if (then != now) {
      refuse(file, fmt::format("its {} is '{}', and this run's is '{}'", what, then, now));
    }
  };
  require("device", saved.device, blank.device);
  require("driver", saved.driver, blank.driver);
  require("seed", saved.seed, blank.seed);
  require("--tolerance", tolerance_text(saved), tolerance_text(blank));
  require("cache mode", saved.cache, blank.cache);
  if (saved.spec_hash != blank.spec_hash) {
    refuse(file, fmt::format("the spec of {} has changed since it was written, or a .npy file has",
                             saved.op));
  }
  // A simulator passes over inputs that cost too much.
  if (saved.status == Status::ok && saved.device_kind != DeviceKind::simulator) {
    require("list of inputs", fmt::format("{}", fmt::join(saved.inputs, ",")),
            fmt::format("{}", fmt::join(inputs, ",")));
    require("kind of run", std::string(saved.time ? "timed" : "check"), timed ? "timed" : "check");
  }
}

std::vector<std::string> inputs_of(const std::vector<Source>& sources, const Kernel& kernel) {
  std::vector<std::string> names;
  for (const Source& source : sources) {
    if (source.draw == 0 && !skips(kernel, source)) {
      names.push_back(source.input);
    }
  }
  return names;
}

void check_shaders(const Task& task, const std::string& file) {
  Session& session = *task.session;
  const Tolerances none(*task.spec, {});
  HashShaders request;
  const std::vector<Row>& rows = task.resumed;
  for (const Variant& variant : task.resumed_variants) {
    request.jobs.push_back(
        make_entry(*task.spec, task.problem, variant, none, static_cast<JobId>(request.jobs.size()))
            .job);
  }
  std::vector<std::string> hashes(rows.size());
  try {
    hashes = session.call(request, session.profile().building);
  } catch (const WorkerLost& lost) {
    refuse(file, "a shader has changed since it was written, and its compiler " + lost.cause);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (hashes[index] != rows[index].shader_hash) {
      refuse(file,
             fmt::format("the shader of {} has changed since it was written", rows[index].kernel));
    }
  }
}

}  // namespace

std::vector<Task> plan_run(Session& session, std::span<const Spec> specs,
                           std::vector<std::vector<Problem>> problems, const RunOptions& options) {
  if (options.timed && session.device().clock.valid_bits == 0) {
    throw DeviceError(session.device().name +
                      " has no timestamps, so nothing can be timed on it; `vkbench check` works");
  }
  std::vector<Task> tasks;
  std::size_t counted = 0;
  for (std::size_t index = 0; index < specs.size(); ++index) {
    const Spec& spec = specs[index];
    for (Problem& problem : problems[index]) {
      Task& task = tasks.emplace_back(Task{&session, &spec, std::move(problem)});
      check_data_options(spec, task.problem, options.data);
      Saver(options.save).check(task.problem, options.data);
      // Dealt out like cards, so that each shard gets its part of every problem.
      for (Variant& variant :
           make_variants(spec, task.problem, options.overrides, options.kernels)) {
        task.kernels.insert(variant.kernel);
        task.has_own_kernel |= !spec.kernels[variant.kernel].inherited;
        if (counted++ % options.shard.count == options.shard.index) {
          task.variants.push_back(std::move(variant));
        }
      }
      if (counted > kMostRows) {
        throw UserError(fmt::format("the run has more than the limit of {} rows", kMostRows));
      }
      check_memory(task.problem, Tolerances(spec, task.variants), session.device());
    }
  }
  return tasks;
}

void find_kernels_ruled_out(std::span<Task> tasks, const RunOptions& options) {
  std::set<std::size_t> with_variants;
  for (Task& task : tasks) {
    with_variants.insert(task.kernels.begin(), task.kernels.end());
    if (&task != &tasks.back() && (&task + 1)->spec == task.spec) {
      continue;
    }
    Task& last_on_device =
        *std::ranges::find_if(tasks.rbegin(), tasks.rend(), [&](const Task& each) {
          return each.spec == task.spec && each.session == tasks.front().session;
        });
    for (std::size_t kernel = 0; options.shard.index == 0 && kernel < task.spec->kernels.size();
         ++kernel) {
      if (!with_variants.contains(kernel) &&
          (options.kernels.empty() || contains(options.kernels, task.spec->kernels[kernel].name))) {
        last_on_device.kernels_ruled_out.push_back(kernel);
      }
    }
    with_variants.clear();
  }
}

void resume_from(std::span<const Row> rows, const std::string& file, const RunOptions& options,
                 std::vector<Task>& tasks) {
  // The simulators that a check adds have rows of their own for the same variants.
  const auto key = [](const Row& row) {
    return key_of(row) + (row.device_kind == DeviceKind::simulator ? row.device : "");
  };
  const std::string& device = tasks.front().session->device().name;
  std::unordered_map<std::string, const Row*> unclaimed;
  for (const Row& row : rows) {
    unclaimed[key(row)] = &row;
  }
  for (Task& task : tasks) {
    const std::vector<Source> sources = sources_of(*task.spec, task.problem, options.data);
    std::erase_if(task.variants, [&](const Variant& variant) {
      const Row blank =
          blank_row(*task.spec, task.problem, variant, options, task.session->device());
      const auto saved = unclaimed.extract(key(blank));
      if (saved) {
        check_same_run(*saved.mapped(), blank,
                       inputs_of(sources, task.spec->kernels[variant.kernel]), options.timed, file);
        task.resumed.push_back(*saved.mapped());
        task.resumed_variants.push_back(variant);
      }
      return !saved.empty();
    });
    check_shaders(task, file);
  }
  for (const Row& row : rows) {
    if (unclaimed.contains(key(row))) {
      refuse(file,
             row.device != device && row.device_kind != DeviceKind::simulator
                 ? fmt::format("its device is '{}', and this run's is '{}'", row.device, device)
                 : fmt::format("it has a row that is no part of this run, as after a change "
                               "of spec or flags: {}, {}",
                               describe_problem(row), describe_variant(row)));
    }
  }
}

}  // namespace vkbench
