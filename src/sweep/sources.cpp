#include "sweep/sources.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"

namespace vkbench {
namespace {

constexpr std::int64_t kMostDraws = 4096;

// The inputs to run, in order: `chosen`, on as few of the base inputs as give every tensor.
std::vector<const Input*> layers_for(const Spec& spec, const Input& chosen,
                                     const Problem& problem) {
  std::vector<const Input*> layers;
  const auto complete = [&] {
    return std::ranges::all_of(problem.tensors, [&](const Tensor& tensor) {
      return !tensor.is(Tensor::Role::input) ||
             std::ranges::any_of(layers,
                                 [&](const Input* layer) { return layer->assigns(tensor.name); });
    });
  };
  if (layers = {&chosen}; complete()) {
    return layers;
  }
  layers.clear();
  for (auto base = spec.base_inputs.rbegin(); base != spec.base_inputs.rend() && !complete();
       ++base) {
    layers.insert(layers.begin(), &*base);
  }
  if (layers.empty() || layers.back()->name != chosen.name) {
    layers.push_back(&chosen);
  }
  return layers;
}

// A file takes the place of the statement for its tensor, so that tensors derived from it follow.
void fill(const Spec& spec, const Problem& problem, const DataOptions& options, const Input& chosen,
          std::int64_t draw, const Targets& tensors) {
  for (const auto& [name, file] : options.loaded) {
    read_tensor_file(file, tensors.at(name).view.value());
  }
  Scope scope = problem.scope;
  scope["draw"] = draw;
  std::vector<std::string> filled;
  for (const Input* layer : layers_for(spec, chosen, problem)) {
    for (const auto& [name, file] : layer->files) {
      if (const auto& view = tensors.at(name).view; view && !options.loaded.contains(name)) {
        read_tensor_file(file, *view);
        filled.push_back(name);
      }
    }
    Evaluator evaluator(scope);
    Targets targets;
    for (const auto& [name, target] : tensors) {
      const bool given =
          options.loaded.contains(name) || layer->files.contains(name) || !target.view;
      if (given || contains(filled, name)) {
        evaluator.bind(name, target.view, target.format);
      }
      targets[name] = given ? Target{} : target;
    }
    // Keyed by name, so that an input is the same whichever others run beside it.
    evaluator.add(layer->fill, targets, {options.seed, hash_text(layer->name, draw)}).run();
    std::ranges::copy(layer->fill.assigned(), std::back_inserter(filled));
  }
}

void check_files(const Problem& problem, const TensorFiles& files, bool outputs, const char* flag) {
  std::vector<std::string> names;
  for (const Tensor& tensor : problem.tensors) {
    if (tensor.is(outputs ? Tensor::Role::output : Tensor::Role::input)) {
      names.push_back(tensor.name);
    }
  }
  for (const auto& [name, path] : files) {
    if (!contains(names, name)) {
      throw UserError(
          {flag}, fmt::format("this problem has no {} tensor '{}'{}", outputs ? "output" : "input",
                              name, suggestion(name, names)));
    }
  }
}

std::vector<const Input*> chosen_inputs(const Spec& spec, const DataOptions& options) {
  std::vector<std::string> names;
  std::vector<const Input*> chosen;
  for (const Input& input : spec.inputs) {
    names.push_back(input.name);
    if (options.inputs.empty() || contains(options.inputs, input.name)) {
      chosen.push_back(&input);
    }
  }
  for (const std::string& name : options.inputs) {
    if (!contains(names, name)) {
      throw UserError({"--input"}, fmt::format("{} has no input '{}'{}", spec.name, name,
                                               suggestion(name, names)));
    }
  }
  if (options.inputs.empty() && options.has_files()) {
    chosen.resize(1);
  }
  return chosen;
}

}  // namespace

bool skips(const Kernel& kernel, const Source& source) {
  return contains(kernel.skip_inputs, source.input);
}

bool has_reference(const Spec& spec, const Tensor& output, const TensorFiles& expected) {
  return expected.contains(output.name) ||
         (spec.reference && contains(spec.reference->assigned(), output.name));
}

void check_data_options(const Spec& spec, const Problem& problem, const DataOptions& options) {
  check_files(problem, options.loaded, false, "--load");
  check_files(problem, options.expected, true, "--expect");
  if (chosen_inputs(spec, options).size() > 1 && !options.expected.empty()) {
    throw UserError({"--expect"},
                    "a file is the reference for one input; name just one in --input");
  }
  for (const Tensor& tensor : problem.tensors) {
    const auto reads = [&](const Property& each) { return each.statements.reads(tensor.name); };
    if (tensor.is(Tensor::Role::output) && !has_reference(spec, tensor, options.expected) &&
        std::ranges::none_of(spec.properties, reads)) {
      throw UserError({spec.given_as}, fmt::format("'{0}' has no reference, and no property reads "
                                                   "it; give one with --expect {0}=FILE.npy",
                                                   tensor.name));
    }
  }
}

std::vector<Source> sources_of(const Spec& spec, const Problem& problem,
                               const DataOptions& options) {
  std::vector<Source> sources;
  for (const Input* input : chosen_inputs(spec, options)) {
    std::int64_t draws = 1;
    if (input->draws && !options.has_files()) {
      draws = as_integer(input->draws->evaluate(problem.scope), input->draws->where());
      if (draws < 1 || draws > kMostDraws) {
        throw UserError(input->draws->where(),
                        fmt::format("`draws` is {}, and must be from 1 to {}", draws, kMostDraws));
      }
    }
    const std::string name =
        options.loaded.empty() || !options.inputs.empty() ? input->name : "loaded";
    std::uint64_t hash = options.loaded_hash;
    for (const Input* layer : layers_for(spec, *input, problem)) {
      hash = hash_bytes(std::as_bytes(std::span(&layer->hash, 1)), hash);
      for (const auto& [tensor, file] : layer->files) {
        hash = hash_text(read_as_npy(file), hash);
      }
    }
    for (std::int64_t draw = 0; draw < draws; ++draw) {
      sources.push_back({name, draw,
                         [&, input, draw](const Targets& tensors) {
                           fill(spec, problem, options, *input, draw, tensors);
                         },
                         static_cast<std::size_t>(input - spec.inputs.data()), std::nullopt, hash});
    }
  }
  return sources;
}

}  // namespace vkbench
