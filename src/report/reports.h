#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "result/row.h"
#include "result/survey.h"

namespace vkbench {

// The reports asked for. "-" is standard output.
struct ReportPaths {
  std::optional<std::filesystem::path> csv;
  std::optional<std::filesystem::path> json;
  std::optional<std::filesystem::path> markdown;
  std::optional<std::filesystem::path> junit;
  std::optional<std::filesystem::path> html;
  // These two are checked with the rest, but written by `write_tuning`.
  std::optional<std::filesystem::path> tuning_table;
  std::optional<std::filesystem::path> tuning_header;

  // Throws a UserError for a path that can't be written, that two reports share, or that names
  // an existing spec, shader or .npy file.
  void check() const;
  // The same, and for a report that would replace one of these files.
  void check_apart_from(std::span<const std::filesystem::path> inputs) const;
  bool uses_standard_output() const;
};

void write_reports(const ReportPaths& paths, std::span<const Row> rows);
void write_reports(const ReportPaths& paths, std::span<const Survey> surveys);

// For a terminal of 100 columns. Each problem's best rows, ranked, and every failure.
std::string ranking_table(std::span<const Row> rows);
// For untimed rows: a line for each kernel, and every failure.
std::string check_table(std::span<const Row> rows);
std::string survey_table(std::span<const Survey> surveys);
// For rows of any kind and number: whichever of the above suits them, and the verdict.
std::string results_table(std::span<const Row> rows);

}  // namespace vkbench
