#include "cli/init_guess.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "expr/expression.h"

namespace vkbench {

std::optional<std::string> guess_param(const std::string& name,
                                       const std::vector<std::string>& params) {
  static const std::regex element_count("(n|num|n_|num_)?(count|size|len|length|e|el|elements)");
  const std::string words = snake_case(name);
  if (contains(params, words)) {
    return words;
  }
  for (const std::string& param : params) {
    if (param == "n" ? std::regex_match(words, element_count)
                     : std::regex_match(words, std::regex("(.*_)?(n|num)?" + param + "(_.)?"))) {
      return param;
    }
  }
  return std::nullopt;
}

bool looks_tunable(const std::string& name) {
  static const std::regex words(
      "block|tile|unroll|thread|group|warp|wave|local|cache|chunk|iter|vec|split|"
      "(^|_)(wg|[btw][mnk])(_|$)");
  return std::regex_search(snake_case(name), words);
}

std::vector<std::string> guess_tensors(const std::vector<Binding>& buffers, Operands operands) {
  std::vector<std::string> tensors(buffers.size());
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    for (const std::string& name : buffers[i].names) {
      const std::string own = snake_case(name);
      // The only buffer of a shader holds the result, whatever it is called.
      if (tensors[i].empty() && ((buffers[i].writable && std::erase(operands.outputs, own) > 0) ||
                                 ((buffers.size() > 1 || !buffers[i].writable) &&
                                  std::erase(operands.inputs, own) > 0))) {
        tensors[i] = own;
      }
    }
  }
  // Outputs usually come last, and many shaders don't mark their inputs read-only.
  for (std::size_t i = buffers.size(); i-- > 0 && !operands.outputs.empty();) {
    if (tensors[i].empty() && buffers[i].writable) {
      tensors[i] = operands.outputs.back();
      operands.outputs.pop_back();
    }
  }
  auto input = operands.inputs.begin();
  for (std::string& tensor : tensors) {
    if (tensor.empty() && input != operands.inputs.end()) {
      tensor = *input++;
    }
  }
  return tensors;
}

Operands invent_operands(const std::vector<Binding>& buffers) {
  Operands operands;
  std::vector<std::string> taken{"n",     "i",   "depth", "height", "width",
                                 "slice", "row", "col",   "channel"};
  const auto unused = [&](std::string name) {
    while (is_reserved_name(name) || contains(taken, name)) {
      name += "_data";
    }
    return taken.emplace_back(name);
  };
  const bool marks_inputs = !std::ranges::all_of(buffers, &Binding::writable);
  for (const Binding& buffer : buffers) {
    const bool output = marks_inputs ? buffer.writable : &buffer == &buffers.back();
    (output ? operands.outputs : operands.inputs)
        .push_back(unused(buffer.names.empty()
                              ? fmt::format("buffer_{}_{}", buffer.set, buffer.binding)
                              : snake_case(buffer.names.front())));
  }
  if (operands.inputs.empty()) {
    operands.inputs.push_back(unused("x"));
  }
  if (operands.outputs.empty()) {
    operands.outputs.push_back(unused("y"));
  }
  return operands;
}

Problem sample_problem(const Spec& spec, const std::vector<Override>& overrides) {
  return make_problems(spec, overrides, {32, 1024, 32 << 10, 1 << 30}).front();
}

std::vector<std::pair<std::string, std::string>> type_params(const Spec& spec) {
  const Problem usual = sample_problem(spec);
  std::vector<std::pair<std::string, std::string>> found;
  for (const Param& param : spec.params) {
    const auto* type = std::get_if<DType>(&usual.scope.at(param.name));
    if (type == nullptr) {
      continue;
    }
    try {
      const Problem other =
          sample_problem(spec, {{param.name, *type == DType::f16 ? "f32" : "f16"}});
      const auto type_of = [](const Tensor& tensor) { return tensor.encoding.type; };
      const auto changed =
          std::ranges::mismatch(usual.tensors, other.tensors, {}, type_of, type_of).in1;
      if (changed != usual.tensors.end()) {
        found.emplace_back(param.name, changed->name);
      }
    } catch (const UserError&) {
      continue;  // The spec doesn't take that type.
    }
  }
  return found;
}

}  // namespace vkbench
