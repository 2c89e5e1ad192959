#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "expr/evaluator.h"
#include "numerics/tensor_file.h"
#include "spec/problem.h"

namespace vkbench {

using TensorFiles = std::map<std::string, TensorFile>;

// Which data a run uses.
struct DataOptions {
  std::vector<std::string> inputs;  // None means all.
  TensorFiles loaded;
  TensorFiles expected;
  std::uint64_t seed = 0;
  std::uint64_t loaded_hash = 0;  // Of the files' bytes; 0 with none.
  std::uint64_t files_hash = 0;   // The same, with the expected ones.

  bool has_files() const { return !loaded.empty() || !expected.empty(); }
};

// One way to fill a problem's input tensors.
struct Source {
  std::string input;
  std::int64_t draw = 0;
  std::function<void(const Targets& tensors)> fill;
  std::size_t ordinal = 0;              // The input's place in the spec.
  std::optional<std::uint64_t> judged;  // As in Case.
  std::uint64_t hash = 0;               // Of the statements and files that it comes from.
};

bool skips(const Kernel& kernel, const Source& source);

bool has_reference(const Spec& spec, const Tensor& output, const TensorFiles& expected);

// Refuses a name that the spec doesn't have, and an output that nothing judges.
void check_data_options(const Spec& spec, const Problem& problem, const DataOptions& options);

// Each draw of each chosen input, in order. They refer to the arguments.
std::vector<Source> sources_of(const Spec& spec, const Problem& problem,
                               const DataOptions& options);

}  // namespace vkbench
