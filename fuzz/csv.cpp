#include "result/csv.h"

#include "report/reports.h"
#include "target.h"

void vkbench::fuzz(std::string_view input) {
  SavedResults saved;
  if (!accepted([&] { saved = parse_saved_results(input, "fuzz"); })) {
    return;
  }
  // What was read can be shown, and can be read again once written.
  const bool has_surveys = !saved.surveys.empty();
  accepted([&] { has_surveys ? survey_table(saved.surveys) : results_table(saved.rows); });
  parse_saved_results(has_surveys ? survey_csv(saved.surveys) : results_csv(saved.rows), "again");
}
