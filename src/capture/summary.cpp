#include "capture/summary.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "report/figures.h"

namespace vkbench::capture {
namespace {

struct Total {
  std::string name;
  std::uint64_t runs = 0;
  double us = 0;
  std::uint64_t dispatches = 0;
  std::vector<std::string> specs;

  void add(const Entry& entry) {
    runs += entry.runs;
    us += entry.us();
    ++dispatches;
    if (!entry.spec.empty()) {
      specs.push_back(entry.spec.substr(0, entry.spec.find('-')));
    }
  }
};

Total total_of(std::span<const Entry> entries) {
  Total total;
  std::ranges::for_each(entries, [&](const Entry& entry) { total.add(entry); });
  return total;
}

std::string share(double us, const Total& all) {
  return all.us > 0 ? fmt::format("{:.1f}%", 100 * us / all.us) : "";
}

std::vector<Total> totals_by_kernel(std::span<const Entry> entries) {
  std::map<std::string, Total> by_name;
  for (const Entry& entry : entries) {
    by_name[kernel_name(entry.dispatch.kernel)].add(entry);
  }
  std::vector<Total> totals;
  for (auto& [name, total] : by_name) {
    total.name = name;
    totals.push_back(total);
  }
  std::ranges::stable_sort(totals, std::greater(), &Total::us);
  return totals;
}

std::string first_few(const std::vector<std::string>& names, std::size_t most) {
  return fmt::format("{}{}", fmt::join(std::span(names).first(std::min(names.size(), most)), ", "),
                     names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

}  // namespace

Document summarise_kernels(std::span<const Entry> entries, const std::filesystem::path& folder) {
  const Total all = total_of(entries);
  Grid grid{{{"kernel", false}, {"runs"}, {"time ms"}, {"share"}, {"specs", false}}};
  for (const Total& each : totals_by_kernel(entries)) {
    grid.rows.push_back({each.name, grouped_digits(each.runs), figure(each.us / 1e3),
                         share(each.us, all), first_few(each.specs, 4)});
  }
  std::vector<std::string> devices;
  std::map<std::string, std::pair<Total, std::vector<std::string>>> missing;
  for (const Entry& entry : entries) {
    add_once(devices, entry.dispatch.device.name);
    if (entry.spec.empty()) {
      missing[entry.reason].first.add(entry);
      add_once(missing[entry.reason].second, kernel_name(entry.dispatch.kernel));
    }
  }
  Document document{
      Heading{fmt::format("{} ms in {}", figure(all.us / 1e3), counted(all.runs, "run")),
              fmt::format("{}", fmt::join(devices, "; "))},
      grid,
      Paragraph{fmt::format("Distinct dispatches: {}. Specs in {}: {}.",
                            grouped_digits(all.dispatches), folder.string(),
                            grouped_digits(all.specs.size()))}};
  for (const auto& [reason, group] : missing) {
    document.emplace_back(
        Callout{"not recorded", first_few(group.second, 3),
                fmt::format("{} distinct, {} of the time: {}", group.first.dispatches,
                            share(group.first.us, all), reason)});
  }
  return document;
}

Grid list_dispatches(std::span<const Entry> entries) {
  const Total all = total_of(entries);
  Grid grid{{{"runs"},
             {"µs each"},
             {"share"},
             {"workgroups", false},
             {"spec, or why there is none", false}}};
  for (const Entry& entry : entries) {
    const recording::Dispatch& dispatch = entry.dispatch;
    grid.rows.push_back(
        {grouped_digits(entry.runs), figure(entry.us_each()), share(entry.us(), all),
         dispatch.is_indirect ? "indirect" : fmt::format("{}", fmt::join(dispatch.groups, " x ")),
         entry.spec.empty() ? kernel_name(dispatch.kernel) + ": " + entry.reason : entry.spec});
  }
  return grid;
}

}  // namespace vkbench::capture
