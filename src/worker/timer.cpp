#include "worker/timer.h"

#include <algorithm>
#include <numeric>
#include "protocol/ring.h"

namespace vkbench {

Timer::Timer(const Device& device, const Workspace& workspace, std::optional<Buffer>& flush_buffer)
    : device_(device),
      workspace_(workspace),
      commands_(device),
      flush_buffer_(flush_buffer),
      can_flush_(workspace.cache == CacheMode::cold && !device.info().is_cpu()),
      ring_fits_cache_(can_flush_ &&
                       workspace.slots * workspace.bytes_moved < cold_bytes(device.info())) {}

void Timer::prepare(const Executable* executable) {
  const bool restores = executable != nullptr && executable->needs_restoring();
  if (!flush_buffer_ && (ring_fits_cache_ || (can_flush_ && restores))) {
    flush_buffer_.emplace(device_, cold_bytes(device_.info()));
  }
}

void Timer::spread_inputs() {
  for (const Resource& resource : workspace_.resources) {
    for (std::size_t slot = 1; resource.is(Tensor::Role::input) && slot < workspace_.slots;
         ++slot) {
      commands_.copy(resource.slot(0), resource.slot(slot));
    }
    for (const Images& images : resource.images()) {
      for (std::size_t slot = 0; resource.is(Tensor::Role::input) && slot < workspace_.slots;
           ++slot) {
        commands_.copy(resource.data(0), images.at(slot));
      }
    }
  }
  commands_.run();
}

void Timer::flush_cache() {
  const Region all = flush_buffer_.value().all();
  commands_.barrier();
  commands_.copy(all.first(all.bytes / 2), all.from(all.bytes / 2));
}

// Timestamps between the passes would slow the run, so each is timed alone, in its turn.
std::vector<double> Timer::pass_shares(const Executable& executable, double total_us) {
  constexpr double kBudgetUs = 5000;
  const std::size_t passes = executable.passes();
  if (passes == 1) {
    return {};
  }
  std::vector<std::vector<double>> samples(passes);
  const auto rounds = static_cast<int>(std::clamp(kBudgetUs / total_us, 3.0, 9.0));
  for (int round = 0; round < rounds; ++round) {
    const std::size_t slot = workspace_.cache == CacheMode::cold
                                 ? std::exchange(next_slot_, (next_slot_ + 1) % workspace_.slots)
                                 : 0;
    executable.record_restore(commands_, slot);
    if (ring_fits_cache_ || (can_flush_ && executable.needs_restoring())) {
      flush_cache();
    }
    for (std::size_t pass = 0; pass < passes; ++pass) {
      commands_.start_clock();
      executable.record_pass(commands_, slot, pass);
      commands_.stop_clock();
      commands_.run();
      samples[pass].push_back(commands_.elapsed_microseconds());
    }
  }
  std::vector<double> times(passes);
  std::ranges::transform(samples, times.begin(),
                         [](const auto& each) { return estimate_median(each).median; });
  // What they take beyond the whole run is the clock's own cost, which is the same for each.
  const double excess =
      (std::reduce(times.begin(), times.end()) - total_us) / static_cast<double>(passes);
  const double overhead = std::clamp(excess, 0.0, 0.9 * std::ranges::min(times));
  const double sum =
      std::reduce(times.begin(), times.end()) - overhead * static_cast<double>(passes);
  for (double& time : times) {
    time = (time - overhead) / sum;
  }
  return sum > 0 ? times : std::vector<double>();
}

std::uint32_t Timer::max_runs(const Executable* restored) const {
  if (restored != nullptr || ring_fits_cache_) {
    // No slot may come round twice in a sample; one goes to the lead-in.
    const std::size_t slots = restored != nullptr ? restored->distinct_slots() : workspace_.slots;
    return static_cast<std::uint32_t>(std::max<std::size_t>(slots - 1, 1));
  }
  return device_.info().is_cpu() ? 32 : 512;
}

double Timer::sample(std::uint32_t runs, const Record& run, const Record& restore) {
  const bool rotates = workspace_.cache == CacheMode::cold || restore;
  const std::size_t slots = rotates ? workspace_.slots : 1;
  // An untimed run first loads the code and, in hot mode, the data.
  const bool lead_in = restore ? runs > 1 : runs > 1 || workspace_.cache == CacheMode::hot;
  const std::size_t first = restore ? 0 : next_slot_;
  const std::size_t end = first + runs + (lead_in ? 1 : 0);
  next_slot_ = end % slots;

  for (std::size_t slot = first; restore && slot < end; ++slot) {
    restore(slot % slots);
  }
  // Restoring has just pulled these slots into the cache.
  if (ring_fits_cache_ || (can_flush_ && restore)) {
    flush_cache();
  }
  commands_.barrier();
  if (lead_in) {
    run(first % slots);
  }
  commands_.start_clock();
  for (std::size_t slot = end - runs; slot < end; ++slot) {
    run(slot % slots);
  }
  commands_.stop_clock();
  commands_.run();
  return commands_.elapsed_microseconds();
}

Contender Timer::contender(const Executable& executable) {
  const Record run = [&](std::size_t slot) { executable.record_run(commands_, slot); };
  Record restore;
  if (executable.needs_restoring()) {
    restore = [&](std::size_t slot) { executable.record_restore(commands_, slot); };
  }
  return {[this, run, restore](std::uint32_t runs) { return sample(runs, run, restore); },
          max_runs(restore ? &executable : nullptr)};
}

Contender Timer::buffer_copy() {
  const Record run = [this](std::size_t slot) {
    commands_.copy(workspace_.resources[0].data(slot), workspace_.resources[1].data(slot));
    commands_.barrier();
  };
  return {[this, run](std::uint32_t runs) { return sample(runs, run, {}); }, max_runs(nullptr)};
}

}  // namespace vkbench
