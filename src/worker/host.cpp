#include "worker/host.h"

#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/error.h"
#include "numerics/parallel.h"
#include "worker/findings.h"

namespace vkbench {
namespace {

template <class Item>
std::vector<JobId> ids_of(const std::vector<Item>& items, JobId Item::*id) {
  std::vector<JobId> ids(items.size());
  std::ranges::transform(items, ids.begin(), id);
  return ids;
}

}  // namespace

void attempt(Preparation& preparation, const std::function<void()>& step) {
  const auto fail = [&](Status status, const std::exception& error) {
    preparation.status = status;
    preparation.reason = error.what();
    preparation.spec_at_fault = status == Status::error;
  };
  try {
    if (preparation.status == Status::ok) {
      step();
    }
  } catch (const Unsupported& error) {
    fail(Status::unsupported, error);
  } catch (const CompileError& error) {
    fail(Status::error, error);
  } catch (const UserError& error) {
    fail(Status::error, error);
  }
}

Host::Host(DeviceInfo device, double timeout_seconds, std::function<void(const Busy&)> report)
    : device_(std::move(device)), timeout_seconds_(timeout_seconds), report_(std::move(report)) {}

void Host::report(const Busy& busy) {
  const std::scoped_lock lock(reporting_);
  report_(busy);
}

void Host::for_each_at_once(const std::vector<JobId>& jobs,
                            const std::function<void(std::size_t)>& work) {
  const auto one = [&](std::size_t index) {
    std::unique_lock lock(reporting_);
    in_hand_.jobs.push_back(jobs[index]);
    report(in_hand_);
    lock.unlock();
    // A thread that waits inside one job, perhaps with a lock, must not start on another.
    tbb::this_task_arena::isolate([&] { work(index); });
    lock.lock();
    std::erase(in_hand_.jobs, jobs[index]);
    report(in_hand_);
  };
  tbb::parallel_for(std::size_t{0}, jobs.size(), one, tbb::simple_partitioner());
}

std::vector<SpecializedPass> Host::passes_of(const Launch& launch,
                                             std::span<const Tensor> tensors) {
  return specialize(launch, tensors, compile(launch, shaders_), device_);
}

Prepare::Reply Host::answer(const Prepare& request, const Build& build) {
  simulated_.clear();
  shaders_.trim();
  modules_.trim();
  tensors_ = request.tensors;
  for (const Job& job : request.jobs) {
    simulated_[job.id];
  }
  Prepare::Reply preparations(request.jobs.size());
  for_each_at_once(ids_of(request.jobs, &Job::id), [&](std::size_t index) {
    const Job& job = request.jobs[index];
    Preparation& preparation = preparations[index];
    attempt(preparation, [&] {
      const Shaders shaders = compile(job.launch, shaders_);
      preparation.shader_hash = hash_of(shaders);
      preparation.compiler = compilers_of(shaders);
      const std::vector<SpecializedPass> passes =
          specialize(job.launch, tensors_, shaders, device_);
      if (build) {
        build(index, passes, preparation);
      }
      if (!request.simulates) {
        return;
      }
      const SimulatedJob& made =
          simulated_.at(job.id).emplace(job, tensors_, passes, device_, modules_);
      if (device_.is_simulator() && !made.obstacle().empty()) {
        throw Unsupported(made.obstacle());
      }
    });
  });
  return preparations;
}

Simulate::Reply Host::answer(const Simulate& request, const StateBefore& state_before) {
  memory_.grow_to(request.data.memory_bytes);
  const Judge judge(tensors_, request.data, memory_.bytes());
  SimulatedCase data{judge, request.data.id, {}, device_.is_simulator(), request.keep};
  std::deque<std::vector<std::byte>> views;
  for (const Tensor& tensor : tensors_) {
    const Extent elements = request.data.tensors[data.inputs.size()].dense;
    SimulatedCase::Input& input = data.inputs.emplace_back();
    if (tensor.is(Tensor::Role::input)) {
      input.buffer = elements.in(memory_.bytes());
    }
    if (tensor.is(Tensor::Role::input) && !tensor.layout.is_dense()) {
      input.buffer = views.emplace_back(buffer_of(tensor, input.buffer, PoisonKind::nan));
      const std::vector ones(element_count(tensor.layout.shape), std::byte{1});
      input.given = views.emplace_back(
          buffer_of({.layout = tensor.layout, .encoding = {DType::u8}}, ones, PoisonKind::zero));
    }
  }
  // It gives up a little before the main process would, so that it can say where it was.
  const sim::Effort effort{request.budget, 0.75 * timeout_seconds_,
                           available_memory() / 2 / std::min(thread_count(), request.trials.size()),
                           [this] {
                             const std::scoped_lock lock(reporting_);
                             report(in_hand_);
                           }};
  std::mutex device;
  Simulate::Reply verdicts(request.trials.size());
  for_each_at_once(ids_of(request.trials, &Trial::job), [&](std::size_t index) {
    const JobId job = request.trials[index].job;
    sim::Effort own = effort;
    if (state_before) {
      own.state_before = [&](std::size_t pass, std::size_t buffer) {
        const std::scoped_lock lock(device);
        return state_before(job, pass, buffer);
      };
    }
    try {
      verdicts[index] = simulated_.at(job).value().run(data, own);
    } catch (const InvalidGrid& fault) {
      verdicts[index] = fault.verdict();
    }
  });
  return verdicts;
}

HashShaders::Reply Host::answer(const HashShaders& request) {
  shaders_.trim();
  HashShaders::Reply hashes(request.jobs.size());
  for_each_at_once(ids_of(request.jobs, &Job::id), [&](std::size_t index) {
    Preparation ignored;
    attempt(ignored,
            [&] { hashes[index] = hash_of(compile(request.jobs[index].launch, shaders_)); });
  });
  return hashes;
}

}  // namespace vkbench
