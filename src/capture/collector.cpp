#include "capture/collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.h"

namespace vkbench::capture {

using recording::Wanted;

double Entry::us_each() const {
  const auto [count, sum] = timed[timed[0].first > 0 ? 0 : 1];
  return count > 0 ? sum / static_cast<double>(count) : 0;
}

void Collector::answer(const Channel& channel) {
  const recording::Request request = recording::decode_request(channel.receive());
  channel.send(encode(std::visit(
      [&](const auto& each) { return recording::Reply(take(each, channel)); }, request)));
}

recording::Needs Collector::take(const recording::NewModule& request, const Channel& /*channel*/) {
  if (!modules_.contains(request.hash)) {
    modules_[request.hash] = examine(request, scratch_);
  }
  return modules_[request.hash].needs;
}

Wanted Collector::take(const recording::NewDispatch& request, const Channel& /*channel*/) {
  const recording::Dispatch& dispatch = request.dispatch;
  const recording::Key key = key_of(dispatch);
  const auto [found, is_new] = entries_.try_emplace(key, Entry{dispatch});
  Entry& entry = found->second;
  if (!is_new) {
    return {};  // Another process has met it.
  }
  const auto is_named = [&](const std::string& part) {
    return kernel_name(dispatch.kernel).find(snake_case(part)) != std::string::npos;
  };
  const std::vector<std::uint64_t> parts = snapshot_parts(dispatch);
  if (!choice_.kernels.empty() && std::ranges::none_of(choice_.kernels, is_named)) {
    entry.reason = "--kernel leaves it out";
  } else if (choice_.most_specs == 0) {
    entry.reason = "--top is 0";
  } else if (!dispatch.obstacle.empty()) {
    entry.reason = dispatch.obstacle;
  } else if (const std::uint64_t bytes = std::reduce(parts.begin(), parts.end());
             bytes > choice_.most_bytes) {
    entry.reason = fmt::format("its data of {} is more than --limit", format_bytes(bytes));
  } else {
    entry.reason = "no memory was free for a copy of its data";
    return {key};
  }
  return {};
}

Wanted Collector::take(const recording::Finished& request, const Channel& /*channel*/) {
  constexpr double kWorthAnotherLook = 1.25;
  Wanted again;
  for (const recording::Run& run : request.runs) {
    Entry& entry = entries_.at(run.key);
    const bool is_unusual =
        std::exchange(entry.runs, entry.runs + run.count) == 0 || run.was_copied;
    if (run.us) {
      auto& [count, sum] = entry.timed[is_unusual ? 1 : 0];
      count += run.count;
      sum += *run.us * static_cast<double>(run.count);
    }
    if (entry.us_when_dropped && entry.us() > kWorthAnotherLook * *entry.us_when_dropped) {
      entry.us_when_dropped = entry.us();
      if (room_for(entry)) {
        again.push_back(run.key);
      }
    }
  }
  return again;
}

Wanted Collector::take(const recording::NewSnapshot& request, const Channel& channel) {
  Entry& entry = entries_.at(request.key);
  std::vector<std::string> parts(snapshot_parts(entry.dispatch).size());
  std::ranges::generate(parts, [&] { return channel.receive(); });
  if (!entry.spec.empty()) {
    return {};
  }
  const std::string name =
      fmt::format("{}-{:016x}.yaml", kernel_name(entry.dispatch.kernel), request.key);
  try {
    const std::optional<Draft> draft =
        draft_spec(entry.dispatch, modules_.at(entry.dispatch.kernel.specialized), parts);
    if (!draft) {
      drop(entry);
      entry.reason = "it changed no byte, so any kernel would pass";
      return {};
    }
    entry.sizes = Folder::sizes_of(name, *draft);
    entry.us_when_dropped.reset();
    const auto cheaper = room_for(entry);
    for (Entry* other : cheaper.value_or(std::vector{&entry})) {
      drop(*other);
    }
    if (cheaper) {
      folder_.add(name, *draft);
      entry.spec = name;
      kept_.insert(&entry);
    }
  } catch (const UserError& error) {
    entry.reason = error.what();
  }
  return {};
}

std::optional<std::vector<Entry*>> Collector::room_for(const Entry& entry) {
  std::vector<Entry*> all(kept_.begin(), kept_.end());
  std::ranges::sort(all, std::greater(), &Entry::us);
  // Shared files count once.
  std::set<std::string_view> files;
  std::uint64_t bytes = 0;
  std::uint64_t specs = 0;
  const auto admit = [&](const Entry& each) {
    std::uint64_t more = 0;
    for (const auto& [file, size] : each.sizes) {
      more += files.contains(file) ? 0 : size;
    }
    if (specs == choice_.most_specs || bytes + more > choice_.most_bytes) {
      return false;
    }
    for (const auto& [file, size] : each.sizes) {
      files.insert(file);
    }
    bytes += more;
    ++specs;
    return true;
  };
  const auto cheaper =
      std::ranges::find_if(all, [&](const Entry* each) { return each->us() < entry.us(); });
  std::for_each(all.begin(), cheaper, [&](const Entry* each) { admit(*each); });
  if (!admit(entry)) {
    return std::nullopt;
  }
  std::vector<Entry*> going;
  std::copy_if(cheaper, all.end(), std::back_inserter(going),
               [&](const Entry* each) { return !admit(*each); });
  return going;
}

void Collector::drop(Entry& entry) {
  if (kept_.erase(&entry) > 0) {
    folder_.remove(std::exchange(entry.spec, ""));
  }
  entry.us_when_dropped = entry.us();
  entry.reason = "costlier ones fill --top or --limit";
}

std::vector<Entry> Collector::finish() {
  std::vector<Entry> all;
  for (const auto& [key, entry] : entries_) {
    if (entry.runs > 0) {
      all.push_back(entry);
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Entry::us);
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(kept_.size()).size());
  std::size_t rank = 0;
  for (Entry& entry : all) {
    if (!entry.spec.empty()) {
      const std::string name =
          fmt::format("{:0{}}-{}.yaml", ++rank, digits, kernel_name(entry.dispatch.kernel));
      entry.spec = folder_.rename(entry.spec, name) ? name : entry.spec;
    }
  }
  return all;
}

}  // namespace vkbench::capture
