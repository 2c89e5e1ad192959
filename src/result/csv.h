#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "result/row.h"
#include "result/survey.h"

// Results files. Failures are UserErrors that name the file, the line and the cause.
namespace vkbench {

std::vector<Row> read_results(const std::filesystem::path& path);

// What a file holds: the rows of a run, or else the surveys of `vkbench accuracy`.
struct SavedResults {
  std::vector<Row> rows;
  std::vector<Survey> surveys;
};
SavedResults read_saved_results(const std::filesystem::path& path);
// The same for a file's bytes. `file` is for messages.
SavedResults parse_saved_results(std::string_view bytes, const std::string& file);

std::string results_csv(std::span<const Row> rows);
// A row for each binade.
std::string survey_csv(std::span<const Survey> surveys);

// For --resume: drops a last row that was cut off as it was written. A missing file has no rows.
std::vector<Row> read_interrupted_results(const std::filesystem::path& path);

// Streams rows to a file, or to standard output for "-". The file is left as it is until the first
// rows come, so a run that fails to start destroys nothing.
class ResultsWriter {
 public:
  // The names are those that rows to come may have. `kept` are a resumed file's rows.
  ResultsWriter(std::filesystem::path path, std::vector<std::string> param_names,
                std::vector<std::string> tunable_names, std::vector<Row> kept = {});
  ~ResultsWriter();

  // The rows have reached the operating system when this returns. Throws if something else has
  // changed the file.
  void append(std::span<const Row> rows);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vkbench
