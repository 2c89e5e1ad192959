#pragma once

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "result/row.h"

namespace vkbench::testing {

// An `ok` row on a GPU, whose interval reaches `spread` of its time to each side.
inline Row timed_row(std::string kernel, int block_size, double us, double spread = 0.002) {
  return {.op = "softmax",
          .kernel = std::move(kernel),
          .params = {{"rows", "30000"}, {"cols", "1500"}},
          .tunables = {{"block_size", std::to_string(block_size)}},
          .time = Timing{us, us * (1 - spread), us * (1 + spread), 20},
          .gb_per_s = 360'000 / us,
          .copy_pct = 9700 / us,
          .accuracy = Accuracy{3, 0.4, 0.1, 1e-8, 1e-15},
          .inputs = {"uniform", "spike"},
          .cache = "cold",
          .device = "Example GPU",
          .driver = "1.2.3"};
}

inline Row failed_row(int block_size, Status status, std::string reason) {
  Row row = timed_row("ours", block_size, 1);
  row.status = status;
  row.reason = std::move(reason);
  row.replay = "vkbench softmax --block-size " + std::to_string(block_size);
  row.time.reset();
  row.gb_per_s.reset();
  row.copy_pct.reset();
  return row;
}

// Each with its runs of spaces made one, so that tests don't depend on the widths of columns.
inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    std::istringstream words(line);
    std::string& squeezed = lines.emplace_back();
    for (std::string word; words >> word;) {
      squeezed.append(squeezed.empty() ? "" : " ").append(word);
    }
  }
  return lines;
}

}  // namespace vkbench::testing
