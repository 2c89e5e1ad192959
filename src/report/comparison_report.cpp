#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/files.h"
#include "report/comparison.h"
#include "report/figures.h"
#include "report/html.h"
#include "report/junit.h"
#include "report/sections.h"
#include "report/variant_grid.h"

namespace vkbench {
namespace {

using Changes = std::vector<const Change*>;

std::optional<double> time_of(const Side& side) {
  return side.time ? std::optional(side.time->us) : std::nullopt;
}

std::optional<double> error_of(const Side& side, double Accuracy::*error = &Accuracy::max_ulp) {
  return side.accuracy ? std::optional(*side.accuracy.*error) : std::nullopt;
}

std::string error_change(const Change& change, double Accuracy::*error) {
  const std::string old = figure(error_of(change.before, error));
  const std::string now = figure(error_of(change.after, error));
  return old.empty() || old == now ? now : now.empty() ? old : old + " to " + now;
}

std::string verdict_text(const Change& change) {
  std::string text(name_of(change.verdict));
  if (change.verdict == Ruling::slower && change.lost_accuracy) {
    return text + ", less accurate";
  }
  const std::string_view old = change.before.status();
  const std::string_view now = change.after.status();
  if (old.empty() || now.empty() || (old == "ok" && now == "ok")) {
    return text;
  }
  return old == now ? fmt::format("still {}", now) : fmt::format("{}, was {}", now, old);
}

// In a sentence, for the formats that have no columns.
std::string explain(const Change& change) {
  std::string text = verdict_text(change);
  if (!change.not_compared_because.empty()) {
    text += fmt::format("; {}", change.not_compared_because);
  }
  if (change.ratio) {
    text += fmt::format("; {} to {} µs, ratio {:.3f} ({:.3f} to {:.3f})",
                        figure(time_of(change.before), 4), figure(time_of(change.after), 4),
                        change.ratio->value, change.ratio->low, change.ratio->high);
  }
  if (change.lost_accuracy) {
    text += fmt::format("; max ULP {}, mean ULP {}", error_change(change, &Accuracy::max_ulp),
                        error_change(change, &Accuracy::mean_ulp));
  }
  if (change.after.row != nullptr && change.after.row->status != Status::ok) {
    text += ": " + change.after.row->reason;
  }
  return text;
}

Heading headline(const RunComparison& comparison) {
  std::map<Ruling, std::size_t> counts;
  for (const Change& change : comparison.changes) {
    ++counts[change.verdict == Ruling::nothing_to_compare ? Ruling::not_compared : change.verdict];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", grouped_digits(count), name_of(verdict)));
  }
  const auto timed = std::ranges::count_if(
      comparison.changes, [](const Change& each) { return each.ratio.has_value(); });
  const int exit_code = comparison.exit_code();
  const double threshold = 100 * comparison.options.threshold;
  std::string subtitle = timed == 0 ? "No times were compared."
                                    : fmt::format("{} compared, with a threshold of {:g}%.",
                                                  counted(timed, "time"), threshold);
  if (counts.contains(Ruling::noisy)) {
    subtitle += fmt::format(
        " Noise hides the answer for {}: a slowdown of {:g}% is neither shown nor ruled out.",
        grouped_digits(counts[Ruling::noisy]), threshold);
  }
  return {fmt::format("{}: {}",
                      exit_code == 0   ? "Passed"
                      : exit_code == 3 ? "Nothing ran"
                                       : "Failed",
                      fmt::join(parts, ", ")),
          subtitle};
}

// All of a short comparison; of a long one, what most needs a look.
Changes most_telling(const RunComparison& comparison) {
  constexpr std::ptrdiff_t kFewest = 25;
  constexpr std::ptrdiff_t kMost = 200;
  Changes changes = pointers_to<Change>(comparison.changes);
  const auto failed =
      std::ranges::count_if(changes, [](const Change* each) { return fails_gate(each->verdict); });
  const auto shown = std::min(std::clamp(failed, kFewest, kMost), std::ssize(changes));
  std::ranges::partial_sort(changes, changes.begin() + shown, {}, [](const Change* change) {
    const double ratio = change->ratio ? change->ratio->value : 1;
    return std::tuple(change->verdict, change->verdict == Ruling::faster ? ratio : -ratio, change);
  });
  changes.resize(shown);
  return changes;
}

Document change_grid(const Changes& changes) {
  Rows variants;
  Grid grid{{{"base µs"},
             {"new µs"},
             {"ratio"},
             {"interval"},
             {"max ULP"},
             {"mean ULP"},
             {"verdict", false}}};
  for (const Change* change : changes) {
    const std::optional<TimeRatio>& ratio = change->ratio;
    variants.push_back(&change->row());
    grid.rows.push_back({figure(time_of(change->before), 4), figure(time_of(change->after), 4),
                         ratio ? fmt::format("{:.3f}", ratio->value) : "",
                         ratio ? fmt::format("{:.2f}-{:.2f}", ratio->low, ratio->high) : "",
                         error_change(*change, &Accuracy::max_ulp),
                         change->lost_accuracy ? error_change(*change, &Accuracy::mean_ulp) : "",
                         verdict_text(*change)});
  }
  return with_variants(grid, 0, variants);
}

Document remarks_on(const RunComparison& comparison) {
  Rows failed;
  for (const Change& change : comparison.changes) {
    if (change.after.row != nullptr && change.after.row->status != Status::ok &&
        fails_gate(change.verdict)) {
      failed.push_back(change.after.row);
    }
  }
  Document document = failure_section(failed, true);
  for (const std::string& note : comparison.notes) {
    document.emplace_back(Paragraph{note});
  }
  return document;
}

Document change_tables(const RunComparison& comparison) {
  Document document;
  const Changes shown = most_telling(comparison);
  const auto problem = [](const Change* change) {
    return problem_key_of(change->row()) + conditions_of(change->row());
  };
  for (const Changes& changes : group_by(shown, problem)) {
    const Row& row = changes.front()->row();
    document.emplace_back(Heading{describe_problem(row), describe_device(row, true)});
    append(document, change_grid(changes));
  }
  if (const std::size_t rest = comparison.changes.size() - shown.size(); rest > 0) {
    document.emplace_back(Paragraph{fmt::format("{} more in --csv.", grouped_digits(rest))});
  }
  return document;
}

std::string comparison_junit(const RunComparison& comparison) {
  std::vector<TestCase> cases;
  for (const Change& change : comparison.changes) {
    const TestResult result =
        change.verdict == Ruling::error ? TestResult::error
        : fails_gate(change.verdict)    ? TestResult::failure
        : change.row().status == Status::unsupported || change.verdict == Ruling::nothing_to_compare
            ? TestResult::skipped
            : TestResult::passed;
    cases.push_back({&change.row(), result, name_of(change.verdict), explain(change)});
  }
  return to_junit(cases);
}

}  // namespace

std::string comparison_table(const RunComparison& comparison) {
  // A terminal shows the end of the output, so the verdict goes there.
  Document document = change_tables(comparison);
  append(document, remarks_on(comparison));
  document.emplace_back(headline(comparison));
  return to_terminal(document);
}

void write_reports(const ReportPaths& paths, const RunComparison& comparison) {
  const auto summary = [&] {
    Document document{headline(comparison)};
    append(document, remarks_on(comparison));
    return document;
  };
  if (paths.csv) {
    write_with_backup(*paths.csv, comparison_csv(comparison));
  }
  if (paths.markdown) {
    Document document = summary();
    append(document, change_tables(comparison));
    write_with_backup(*paths.markdown, to_markdown(document));
  }
  if (paths.junit) {
    write_with_backup(*paths.junit, comparison_junit(comparison));
  }
  if (paths.html) {
    write_with_backup(*paths.html,
                      to_html(summary(), comparison.exit_code() == 0, comparison_csv(comparison)));
  }
}

}  // namespace vkbench
