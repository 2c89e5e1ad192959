#include <algorithm>

#include "cli/sweep_command.h"
#include "report/tuning.h"

namespace vkbench {

int tune_command(Words words) {
  CommandLine line("vkbench tune",
                   "Finds the best valid variant for each problem, as a table to ship.");
  std::optional<std::string> budget;
  std::optional<std::string> max_ulp;
  std::optional<std::string> table;
  std::optional<std::string> header;
  line.option("--budget", "TIME", budget,
              "Search for this long in all (30s, 5m), not every variant");
  line.option("--max-ulp", "N", max_ulp, "Pick only among variants that are this accurate");
  line.option("--table", "FILE", table, "Write the table as JSON");
  line.option("--header", "FILE", header, "Write the table as a C header");
  SweepCommand command(line, SweepCommand::Kind::tune);
  const std::vector<Spec> specs = command.flags().parse(words);
  if (specs.empty()) {
    return kAllRight;
  }
  RunOptions options = command.options();
  if (budget) {
    options.budget_seconds = parse_seconds("--budget", *budget);
  }
  if (max_ulp) {
    options.max_ulp = parse_real("--max-ulp", *max_ulp);
  }
  ReportPaths& reports = command.flags().reports();
  reports.tuning_table = table;
  reports.tuning_header = header;
  reports.check_apart_from(std::vector<std::filesystem::path>{specs.front().given_as});

  const int exit_code = command.run(specs, options);
  if (command.rows().empty()) {
    return exit_code;
  }
  std::vector<std::string> swept(options.overrides.size());
  std::ranges::transform(options.overrides, swept.begin(), &Override::name);
  const Tuning tuning = make_tuning(command.rows(), options.max_ulp, swept);
  std::ranges::for_each(write_tuning(reports, tuning), tell);
  if (!reports.uses_standard_output()) {
    std::vector<Row> failures;
    std::ranges::copy_if(command.rows(), std::back_inserter(failures), has_failed);
    print((failures.empty() ? "" : check_table(failures) + "\n") + tuning_table(tuning));
  }
  return exit_code == kAllRight && !tuning.serves_every_problem() ? kNothingRan : exit_code;
}

}  // namespace vkbench
