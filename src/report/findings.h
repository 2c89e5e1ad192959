#pragma once

#include <set>
#include <span>

#include "result/finding.h"

// Findings in words, for a row's `reason`.
namespace vkbench {

// The input, the kind of fault, how many elements it touches, the worst of them and their pattern.
std::string describe(const Diagnosis& diagnosis);

// "only the last column", "only every 64th row, from 63".
std::string describe(std::span<const AxisPattern> pattern, std::span<const std::int64_t> shape);

// What the notes on a variant refer to.
struct NoteDetails {
  std::vector<std::string> skipped_inputs;
  std::vector<std::string> unguarded_tensors;
  std::string shortfall;  // Of the simulator.
  std::vector<Finding> remarks;
  bool has_errors = true;  // Outputs were compared.
};

std::string describe(const std::set<Note>& notes, const NoteDetails& details);

}  // namespace vkbench
