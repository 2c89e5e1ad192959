#include "worker/device_host.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <random>

#include "protocol/ring.h"

namespace vkbench {
namespace {

// With several passes, each statistic is the largest among them.
Fields statistics_of(const Pipelines& pipelines) {
  Fields merged;
  for (const auto& pipeline : pipelines) {
    for (const auto& statistic : pipeline->statistics()) {
      const auto known = std::ranges::find(merged, statistic.first, &Fields::value_type::first);
      if (known == merged.end()) {
        merged.push_back(statistic);
      } else if (std::stod(statistic.second) > std::stod(known->second)) {
        *known = statistic;
      }
    }
  }
  return merged;
}

// Zeros can move faster than real data.
void fill_with_noise(const Device& device, Transfer& transfer, const Region& region) {
  std::vector<std::uint32_t> noise(std::min<std::uint64_t>(region.bytes / 4, 1 << 16));
  std::ranges::generate(noise, std::minstd_rand());
  transfer.write(region, std::as_bytes(std::span(noise)));
  Commands commands(device);
  for (std::uint64_t done = noise.size() * 4; done < region.bytes; done *= 2) {
    commands.copy(region.first(std::min(done, region.bytes - done)), region.from(done));
    commands.barrier();
  }
  commands.run();
}

SamplingPolicy policy_for(const Device& device, std::optional<double> best_us) {
  return device.info().is_cpu()
             ? SamplingPolicy{20e3, 2e3, 100e3, best_us}
             : SamplingPolicy{std::max(40e3, device.seconds_to_warm() * 1e6), 600, 60e3, best_us};
}

}  // namespace

DeviceHost::DeviceHost(const Open& request, std::function<void(const Busy&)> report)
    : device_(request.device, request.robust),
      host_(device_.info(), request.timeout_seconds, std::move(report)) {}

Pipelines DeviceHost::build(std::span<const SpecializedPass> passes) {
  Pipelines pipelines;
  for (const SpecializedPass& pass : passes) {
    pipelines.push_back(pipelines_.get(
        {pass.shader, pass.constants, pass.subgroup_size, pass.descriptor_counts}, [this, pass] {
          return std::make_shared<const Pipeline>(device_, pass.shader, pass.constants,
                                                  pass.subgroup_size, pass.descriptor_counts);
        }));
  }
  return pipelines;
}

Prepare::Reply DeviceHost::answer(const Prepare& request) {
  validator_.reset();
  if (stage_ && stage_->workspace.suits(request)) {
    stage_->executables.clear();
  } else {
    runner_.reset();
    stage_.reset();
    if (slot_bytes(request.tensors) > cold_bytes(device())) {
      flush_buffer_.reset();  // So large a problem may need the room, and empties the cache itself.
    }
  }
  pipelines_.trim();

  std::vector<Pipelines> pipelines(request.jobs.size());
  Prepare::Reply preparations =
      host_.answer(request, [&](std::size_t index, auto passes, Preparation& preparation) {
        preparation.statistics = statistics_of(pipelines[index] = build(passes));
      });
  for (std::size_t index = 0; index < request.jobs.size(); ++index) {
    const Job& job = request.jobs[index];
    attempt(preparations[index], [&] {
      if (!stage_) {
        host_.report({});
        stage_ = std::make_unique<Stage>(device_, request, flush_buffer_);
        runner_.emplace(device_, transfer_, guards_, stage_->workspace, host_.memory(),
                        [this](JobId id) { host_.report({{id}}); });
      }
      host_.report({{job.id}});
      const auto made = stage_->executables.try_emplace(job.id, device_, transfer_,
                                                        stage_->workspace, job, pipelines[index]);
      stage_->timer.prepare(&made.first->second);
      preparations[index].unguarded = made.first->second.unguarded();
    });
  }
  if (runner_) {
    validator_.emplace(*runner_);
  }
  return preparations;
}

Simulate::Reply DeviceHost::answer(const Simulate& request) {
  return host_.answer(request, [&](JobId job, std::size_t pass, std::size_t buffer) {
    runner_->load(request.data);
    return runner_->state_before(stage_->executables.at(job), pass, buffer);
  });
}

Validate::Reply DeviceHost::answer(const Validate& request) {
  return validator_->validate(request, stage_->executables);
}

Repeat::Reply DeviceHost::answer(const Repeat& request) {
  return validator_->repeat(request, stage_->executables);
}

// What the device has no room or range for is left out.
std::unique_ptr<DeviceHost::Stage> DeviceHost::stage_copy(const Prepare& request) {
  host_.report({{kCopyJob}});
  std::unique_ptr<Stage> stage;
  try {
    auto made = std::make_unique<Stage>(device_, request, flush_buffer_);
    made->timer.prepare(nullptr);
    stage = std::move(made);
    fill_with_noise(device_, transfer_, stage->workspace.resources[0].all());
    std::vector<Pipelines> pipelines(request.jobs.size());
    tbb::parallel_for(std::size_t{0}, pipelines.size(), [&](std::size_t index) {
      pipelines[index] = build(host_.passes_of(request.jobs[index].launch, request.tensors));
    });
    for (const Job& job : request.jobs) {
      stage->executables.try_emplace(job.id, device_, transfer_, stage->workspace, job,
                                     pipelines[job.id]);
    }
  } catch (const Unsupported&) {
    return stage;
  }
  return stage;
}

Contender DeviceHost::announced(Contender contender, JobId job, Contender::Role role) {
  contender.role = role;
  contender.sample = [this, job, sample = std::move(contender.sample)](std::uint32_t runs) {
    host_.report({{job}});
    return sample(runs);
  };
  return contender;
}

Time::Reply DeviceHost::answer(const Time& request) {
  using enum Contender::Role;
  runner_->load(request.data);
  stage_->timer.spread_inputs();
  std::vector<Contender> contenders;
  const auto enter = [&](JobId job, Contender::Role role) {
    contenders.push_back(
        announced(stage_->timer.contender(stage_->executables.at(job)), job, role));
  };
  for (const JobId job : request.right) {
    enter(job, candidate);
  }
  for (const JobId job : request.wrong) {
    enter(job, unranked);
  }
  const std::size_t jobs = contenders.size();
  if (request.anchor) {
    enter(*request.anchor, anchor);
  }
  const std::size_t first_copy = contenders.size();
  const std::unique_ptr<Stage> copy = request.copy ? stage_copy(*request.copy) : nullptr;
  if (copy) {
    contenders.push_back(announced(copy->timer.buffer_copy(), kCopyJob, baseline));
    for (const auto& entry : copy->executables) {
      contenders.push_back(announced(copy->timer.contender(entry.second), kCopyJob, baseline));
    }
  }

  Times times{.jobs = sample_in_rounds(contenders, policy_for(device_, request.best_us))};
  for (const Measurement& measured : std::span(times.jobs).subspan(first_copy)) {
    times.copy_us = std::min(measured.us.median, times.copy_us.value_or(measured.us.median));
  }
  if (request.anchor) {
    times.anchor = times.jobs[jobs];
  }
  times.jobs.resize(jobs);
  for (std::size_t index = 0; index < request.right.size(); ++index) {
    host_.report({{request.right[index]}});
    times.jobs[index].pass_shares = stage_->timer.pass_shares(
        stage_->executables.at(request.right[index]), times.jobs[index].us.median);
  }
  return times;
}

}  // namespace vkbench
