#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "result/row.h"

// Results files. Failures are UserErrors that name the file, the line and the cause.
namespace vkbench {

std::vector<Row> read_results(const std::filesystem::path& path);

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

  // The rows have reached the operating system when this returns.
  void append(std::span<const Row> rows);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vkbench
