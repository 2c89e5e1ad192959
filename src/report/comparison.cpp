#include "report/comparison.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "report/groups.h"
#include "report/verdict.h"
#include "result/values.h"

namespace vkbench {
namespace {

Side combine(const Rows& repeats) {
  const auto gravity = [](const Row* row) {
    return has_failed(*row) ? 2 : row->status == Status::ok ? 1 : 0;
  };
  const Row* gravest = *std::ranges::max_element(repeats, {}, gravity);
  Side side{gravest, gravest->time, gravest->accuracy};
  if (repeats.size() == 1) {
    return side;
  }
  if (const Rows timed = ranked(repeats); gravest->status == Status::ok && !timed.empty()) {
    Timing all = *timed.front()->time;
    all.us = (timed[timed.size() / 2]->time->us + timed[(timed.size() - 1) / 2]->time->us) / 2;
    for (const Row* row : timed) {
      all.low_us = std::min(all.low_us, row->time->low_us);
      all.high_us = std::max(all.high_us, row->time->high_us);
    }
    side.time = all;
  }
  for (const Row* row : repeats) {
    if (row->accuracy && (!side.accuracy || row->accuracy->max_ulp > side.accuracy->max_ulp)) {
      side.accuracy = row->accuracy;
    }
  }
  return side;
}

// A side for each device and cache mode that one variant's rows have.
std::vector<Side> sides_of(const Rows& rows) {
  if (rows.size() == 1) {
    return {combine(rows)};
  }
  std::vector<Side> sides;
  for (const Rows& repeats :
       group_by(rows, [](const Row* row) { return row->device + '\n' + row->cache; })) {
    sides.push_back(combine(repeats));
  }
  return sides;
}

// Pairs like with like first, and only then what is left across cache modes and devices.
void add_changes(RunComparison& comparison, const RunNoise& noise, std::vector<Side> before,
                 std::vector<Side> after) {
  const auto likeness = [](const Row& a, const Row& b) {
    const bool is_simulated =
        a.device_kind == DeviceKind::simulator || b.device_kind == DeviceKind::simulator;
    return a.device != b.device ? (is_simulated ? -1 : 0) : a.cache != b.cache ? 1 : 2;
  };
  for (int least = 2; least >= 0; --least) {
    std::erase_if(after, [&](const Side& now) {
      const auto old = std::ranges::find_if(
          before, [&](const Side& each) { return likeness(*each.row, *now.row) >= least; });
      if (old == before.end()) {
        return false;
      }
      comparison.changes.push_back(judge(*old, now, comparison.options, noise));
      before.erase(old);
      return true;
    });
  }
  for (const Side& old : before) {
    comparison.changes.push_back(judge(old, {}, comparison.options, noise));
  }
  for (const Side& now : after) {
    comparison.changes.push_back(judge({}, now, comparison.options, noise));
  }
}

bool is_matched(const Change& change) {
  return change.before.row != nullptr && change.after.row != nullptr;
}

// One note of each kind, from the first pair of rows that shows it.
std::vector<std::string> notes_on(const RunComparison& comparison, const RunNoise& noise) {
  std::vector<std::string> notes;
  std::set<std::string_view> kinds;
  const std::string_view times =
      comparison.options.across ? "Times are compared all the same."
                                : "Accuracy is compared, but not times; --across asks for that.";
  for (const Change& change : comparison.changes) {
    if (!is_matched(change)) {
      continue;
    }
    const Row& old = *change.before.row;
    const Row& now = *change.after.row;
    const auto note_change = [&](std::string_view what, const auto& from, const auto& to,
                                 std::string_view effect) {
      if (from != to && kinds.insert(what).second) {
        notes.push_back(fmt::format("The {} changed from {} to {}. {}", what, from, to, effect));
      }
    };
    note_change("device", old.device, now.device, times);
    note_change("cache mode", old.cache, now.cache, times);
    note_change("driver", old.driver, now.driver, "");
    if (!old.compiler.empty() && !now.compiler.empty()) {
      note_change("compiler", old.compiler, now.compiler, "");
    }
    const auto tolerance = [](const Row& row) {
      return row.tolerance_override ? fmt::format("--tolerance {:g}", *row.tolerance_override)
                                    : "the spec's";
    };
    note_change("tolerance", tolerance(old), tolerance(now), "");
    note_change("spec", old.spec_hash, now.spec_hash, "");
    note_change("seed", old.seed, now.seed,
                "On other data, only a doubled error counts as a loss.");
    if (old.status != Status::ok || now.status != Status::ok) {
      continue;
    }
    if (old.inputs != now.inputs) {
      note_change("inputs", fmt::to_string(fmt::join(old.inputs, ",")),
                  fmt::to_string(fmt::join(now.inputs, ",")),
                  "Accuracy is judged on those that both have.");
    }
    if (const std::string_view cause = change.not_compared_because;
        !cause.empty() && kinds.insert(cause).second) {
      notes.push_back(fmt::format("Some results are not compared: {}.", cause));
    }
    if (change.verdict == Ruling::noisy && !comparison.options.noise &&
        noise.on_device_of(now) > comparison.options.threshold && kinds.insert("noise").second) {
      notes.push_back(
          fmt::format("Separate runs on {} are taken to differ by {:.0f}%; --noise sets that.",
                      now.device, 100 * noise.on_device_of(now)));
    }
  }
  return notes;
}

std::string example_from(std::span<const Row> rows) {
  return rows.empty()
             ? "no rows"
             : printable_line(describe_problem(rows[0]) + ", " + describe_variant(rows[0]));
}

}  // namespace

double parse_percentage(const std::string& flag, std::string_view text) {
  text = trimmed(text);
  const bool has_sign = text.ends_with('%');
  const double number = parse_number(trimmed(text.substr(0, text.size() - has_sign))).value_or(NAN);
  if (!std::isfinite(number) || number < 0) {
    throw UserError({flag},
                    fmt::format("'{}' is not a percentage such as 5%", printable_line(text)));
  }
  // 0.05 may be a fraction, and 1.05 a ratio.
  if (!has_sign && number > 0 && number < 2 && number != 1) {
    throw UserError({flag}, fmt::format("'{0}' is ambiguous: write {1:g}% or {0}%", text,
                                        100 * (number < 1 ? number : number - 1)));
  }
  return number / 100;
}

std::string_view name_of(Ruling verdict) {
  constexpr std::array<std::string_view, 13> kNames{
      "wrong", "error", "slower", "less accurate", "now unsupported", "missing", "not compared",
      "noisy", "fixed", "faster", "new",           "not compared",    "same"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

int RunComparison::exit_code() const {
  const Ruling gravest = std::ranges::min_element(changes, {}, &Change::verdict)->verdict;
  const bool any_ran = std::ranges::any_of(changes, [](const Change& change) {
    return change.after.row != nullptr && change.after.row->status == Status::ok;
  });
  return gravest <= Ruling::error ? 1 : fails_gate(gravest) ? 4 : any_ran ? 0 : 3;
}

RunComparison compare_runs(std::span<const Row> before, std::span<const Row> after,
                           const CompareOptions& options) {
  struct Sided {
    const Row* row;
    bool is_new;
  };
  std::vector<Sided> all;
  for (const bool is_new : {true, false}) {
    for (const Row& row : is_new ? after : before) {
      all.push_back({&row, is_new});
    }
  }
  RunComparison comparison{options};
  const RunNoise noise(before, after, options.noise);
  for (const auto& variant : group_by(all, [](const Sided& each) { return key_of(*each.row); })) {
    Rows old;
    Rows now;
    for (const Sided& each : variant) {
      (each.is_new ? now : old).push_back(each.row);
    }
    add_changes(comparison, noise, sides_of(old), sides_of(now));
  }
  if (std::ranges::none_of(comparison.changes, is_matched)) {
    throw UserError(
        fmt::format("no rows match by problem and variant\n  the first file starts with {}\n  the "
                    "second with {}",
                    example_from(before), example_from(after)));
  }
  comparison.notes = notes_on(comparison, noise);
  return comparison;
}

}  // namespace vkbench
