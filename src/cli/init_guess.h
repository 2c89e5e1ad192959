#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launch/interface.h"
#include "spec/problem.h"

// What `vkbench init` makes of the names and qualifiers in a shader.
namespace vkbench {

// The names of an operation's tensors.
struct Operands {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

// The param that a name in a shader most likely stands for: "ncols" and "inputScale" give "cols"
// and "scale".
std::optional<std::string> guess_param(const std::string& name,
                                       const std::vector<std::string>& params);

// Whether a constant's name suggests a choice for speed, rather than a fact about the problem.
bool looks_tunable(const std::string& name);

// The tensor for each buffer, by name and then by access and order. Empty where none is left.
std::vector<std::string> guess_tensors(const std::vector<Binding>& buffers, Operands operands);

// A tensor for each buffer, named after it, with at least one input and one output.
Operands invent_operands(const std::vector<Binding>& buffers);

// A problem for its names and types alone, on no device in particular.
Problem sample_problem(const Spec& spec, const std::vector<Override>& overrides = {});

// Each param that is a type, with the first tensor whose type follows it.
std::vector<std::pair<std::string, std::string>> type_params(const Spec& spec);

}  // namespace vkbench
