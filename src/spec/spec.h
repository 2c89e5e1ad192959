#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <map>
#include "base/fault_kind.h"
#include "base/text.h"
#include "expr/expression.h"
#include "launch/tensor.h"
#include "numerics/tensor_file.h"

// A spec as it was written, with `extends` applied and every expression parsed.
namespace vkbench {

struct Param {
  std::string name;
  Expression default_value;
  bool optional = false;       // Left out of Problem::params unless it is changed or swept.
  std::vector<Value> choices;  // Of a `one_of`.
  bool is_real = false;  // A parent made it one, so a whole default doesn't make it an integer.
};

struct Input {
  std::string name;
  Program fill;
  std::optional<Expression> draws;
  std::uint64_t hash = 0;  // Of its statements.
  std::map<std::string, TensorFile> files;

  bool assigns(const std::string& tensor) const {
    return files.contains(tensor) || contains(fill.assigned(), tensor);
  }
};

// What problem.h and variant.h turn into numbers. Nothing outside this folder looks inside.
struct ProblemRules;
struct KernelRules;

struct Tunable {
  std::string name;
};

struct Kernel {
  std::string name;
  std::string about;
  bool inherited = false;  // From the parent, by --builtin.
  bool built_in = false;   // Declared in one of vkbench's own specs.
  std::vector<Tunable> tunables;
  std::vector<std::string> skip_inputs;
  std::vector<FaultKind> allowed;    // Findings of these kinds are only notes.
  std::optional<Program> tolerance;  // Its own or the operation's; none where that is a ULP count.
  std::shared_ptr<const KernelRules> rules;
};

struct Spec {
  std::string name;
  std::string about;
  std::string given_as;  // The name or path that loaded it.
  std::vector<Param> params;
  std::vector<Input> inputs;  // The spec's own first. The first is timed.
  // What every input is laid over: between them, in order, these assign every input tensor.
  std::vector<Input> base_inputs;
  std::optional<Program> reference;  // None where --expect must supply it.
  std::vector<Property> properties;
  std::vector<Kernel> kernels;
  std::uint64_t hash = 0;  // Of the content, parents' included; comments and layout don't count.
  std::shared_ptr<const ProblemRules> rules;
};

struct LoadOptions {
  std::vector<std::filesystem::path> include_directories;
  bool builtin = false;             // Keep the parent's kernels too.
  std::optional<double> tolerance;  // In ULP, in place of every kernel's own.
};

// Takes a built-in operation's name or a file's path.
Spec load_spec(const std::string& name_or_path, const LoadOptions& options = {});

// Null unless the tensor is in a block format.
std::shared_ptr<const BlockFormat> format_of(const Spec& spec, const Tensor& tensor);

// The built-in operations, sorted.
std::vector<std::string> builtin_operations();

}  // namespace vkbench
