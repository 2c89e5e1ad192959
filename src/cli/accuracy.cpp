#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/progress.h"
#include "cli/spec_flags.h"
#include "sweep/survey.h"

namespace vkbench {
namespace {

// The flag that narrows a survey to the failures in its worst binade.
std::string worst_range(const Survey& found) {
  const auto worst = std::ranges::max_element(found.binades, {}, [](const Binade& binade) {
    return binade.failures > 0 && !std::isnan(binade.low) ? binade.max_ulp : -1;
  });
  return worst == found.binades.end() || worst->failures == 0 || std::isnan(worst->low)
             ? ""
             : fmt::format(" --range={:.9g}..{:.9g}", worst->failing_low, worst->failing_high);
}

}  // namespace

int accuracy_command(Words words) {
  CommandLine line(
      "vkbench accuracy",
      "Measures an elementwise kernel's error on every bit pattern of its input type.");
  std::optional<std::string> range;
  std::optional<std::string> sample;
  line.option("--range", "LO..HI", range, "Only the inputs from LO to HI");
  line.option("--sample", "N", sample, "Only about N inputs, spread over all binades");
  SpecFlags flags(line);
  const std::vector<Spec> specs = flags.parse(words);
  if (specs.empty()) {
    return kAllRight;
  }
  const RunOptions options = flags.run_options();
  PatternChoice choice{.seed = options.data.seed};
  if (range) {
    const auto [low, high] = parse_pair("--range", *range, "..", "LO..HI");
    choice.range = {parse_real("--range", low), parse_real("--range", high)};
    if (choice.range->first > choice.range->second) {
      throw UserError({"--range"}, fmt::format("{} is above {}", low, high));
    }
  }
  if (sample) {
    choice.sample = parse_count("--sample", *sample, 1);
  }

  std::deque<Session> sessions;
  Session& session = sessions.emplace_back(flags.session_options());
  ProgressBar bar;
  std::vector<Survey> surveys =
      survey(session, specs.front(), options, choice, [&](double done) { bar.show(done); });
  bar.clear();
  flags.print_profile(sessions, surveys.size());
  if (surveys.empty()) {
    throw DeviceError("nothing ran: each kernel's `where` is false");
  }
  for (Survey& found : surveys) {
    if (has_failed(found.row)) {
      found.row.replay =
          "vkbench accuracy " + flags.replay(specs.front(), found.row) + worst_range(found);
    }
  }
  write_reports(flags.reports(), surveys);
  if (!flags.reports().uses_standard_output()) {
    print(survey_table(surveys));
  }
  const auto any = [&](auto holds) { return std::ranges::any_of(surveys, holds, &Survey::row); };
  return any(has_failed)                                                ? kFailed
         : any([](const Row& row) { return row.status == Status::ok; }) ? kAllRight
                                                                        : kNothingRan;
}

}  // namespace vkbench
