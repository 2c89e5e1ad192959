#include "spec/operation_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "spec/names.h"
#include "spec/rules.h"
#include "spec/statements.h"

namespace vkbench::spec {
namespace {

bool was_real(const std::string& name, const Lineage& lineage) {
  return std::ranges::any_of(lineage.parent_params, [&](const Tree& entry) {
    if (entry.key != name || entry.kind != Tree::Kind::text) {
      return false;
    }
    const Expression old(trimmed(entry.text()), entry.text_where());
    return old.names().empty() && std::holds_alternative<double>(old.evaluate({}));
  });
}

// Adds their names first, since a default may use a later param.
std::vector<Param> read_params(const Lineage& lineage, Names& names) {
  const std::vector<Tree> entries = params_in(lineage.operation);
  const std::size_t required = lineage.operation.section("params").entries().size();
  for (const Tree& entry : entries) {
    Names::check_new(entry, names.all());
    names.add(entry.key);
  }
  std::vector<Param> params;
  params.reserve(entries.size());
  for (const Tree& entry : entries) {
    params.push_back({entry.key, names.expression(entry), params.size() >= required,
                      was_real(entry.key, lineage)});
  }
  return params;
}

std::vector<TensorRule> read_tensors(const Tree& operation, const Names& names,
                                     const std::optional<Program>& reference) {
  const std::vector<std::string> assigned =
      reference ? reference->assigned() : std::vector<std::string>();
  std::vector<TensorRule> tensors;
  for (const Tree& entry : operation.at("tensors").entries()) {
    Names::check_new(entry, names.all());
    TensorRule& tensor = tensors.emplace_back(read_tensor(entry, names, "output"));
    const auto declared = Names({}).optional_expression(entry, "output");
    const bool is_assigned = contains(assigned, entry.key);
    if (declared && is_assigned && !holds(*declared, {})) {
      throw UserError(declared->where(),
                      fmt::format("'{}' is an output, since the reference assigns it", entry.key));
    }
    if (is_assigned || (declared && holds(*declared, {}))) {
      tensor.role = Tensor::Role::output;
    }
  }
  if (std::ranges::none_of(tensors, &TensorRule::is_output)) {
    throw UserError(reference ? reference->where() : operation.at("tensors").where,
                    "no tensor is an output: assign one in 'reference', or mark one with "
                    "`output: true` and give its values with --expect");
  }
  return tensors;
}

Input read_input(const Tree& entry, const Names& names) {
  check_label(entry);
  if (entry.kind != Tree::Kind::map) {
    return {entry.key, read_statements(entry), {}, hash_of(entry)};
  }
  entry.check_keys({"draws", "fill"});
  return {entry.key, read_statements(entry.at("fill")), names.optional_expression(entry, "draws"),
          hash_of(entry.at("fill"))};
}

void read_inputs(const Lineage& lineage, const Names& names, Spec& spec) {
  const Tree all = lineage.operation.section("inputs");
  const auto named = [&](const std::string& name) {
    return std::ranges::find(spec.inputs, name, &Input::name);
  };
  for (const Tree& own : lineage.inputs) {
    const std::vector<Tree> entries = own.entries();
    for (const Tree& entry : entries) {
      const std::optional<Tree> current = all.find(entry.key);
      if (current && named(entry.key) == spec.inputs.end()) {
        spec.inputs.push_back(read_input(*current, names));
      }
    }
    // One that only changes the `draws` of an inherited input has nothing to lay down.
    if (!entries.empty() && (entries[0].kind != Tree::Kind::map || entries[0].find("fill"))) {
      spec.base_inputs.insert(spec.base_inputs.begin(), read_input(entries[0], names));
    }
  }
}

void check_inputs(const Tree& operation, const Spec& spec, const ProblemRules& rules) {
  const std::vector<TensorRule>& tensors = rules.tensors;
  std::vector<std::string> scalars = rules.scalars;
  scalars.emplace_back("draw");
  const auto assigns = [](const Input& input, const TensorRule& tensor) {
    return contains(input.fill.assigned(), tensor.name);
  };
  for (const Input& input : spec.inputs) {
    check_names(input.fill, {scalars, names_of(tensors)});
    bool assigns_any = false;
    for (const TensorRule& tensor : tensors) {
      if (tensor.is_output() && assigns(input, tensor)) {
        throw UserError(input.fill.where(),
                        fmt::format("the input '{}' assigns '{}', which is an output; to start an "
                                    "output from data, use `in_place`",
                                    input.name, tensor.name));
      }
      assigns_any = assigns_any || assigns(input, tensor);
    }
    if (!assigns_any) {
      throw UserError(input.fill.where(),
                      fmt::format("the input '{}' assigns none of the spec's tensors", input.name));
    }
  }
  for (const TensorRule& tensor : tensors) {
    const auto covers = [&](const Input& input) { return assigns(input, tensor); };
    if (!tensor.is_output() && std::ranges::none_of(spec.base_inputs, covers)) {
      throw UserError(tensor.where,
                      fmt::format("nothing gives '{}' its values: assign it in the first of "
                                  "'inputs', or in 'reference' if it is an output",
                                  tensor.name));
    }
  }
  if (spec.inputs.empty() && !std::ranges::all_of(tensors, &TensorRule::is_output)) {
    throw UserError(operation.section("inputs").where, "every input has been dropped");
  }
}

}  // namespace

std::vector<ParamLists> read_cases(const Tree& cases, const Spec& spec) {
  const std::vector<std::string> params = names_of(spec.params);
  const Names names(names_before_lets(spec));
  std::vector<ParamLists> all;
  for (const Tree& item : cases.kind == Tree::Kind::map ? std::vector{cases} : cases.items()) {
    item.check_keys(params);
    ParamLists& lists = all.emplace_back();
    for (const Tree& entry : item.entries()) {
      lists.emplace(entry.key, names.values(entry));
    }
  }
  return all;
}

Spec read_operation(const Lineage& lineage) {
  const Tree& operation = lineage.operation;
  Spec spec{.name = lineage.name, .hash = lineage.hash};
  if (const auto about = operation.find("about"); about && about->kind != Tree::Kind::blank) {
    spec.about = trimmed(about->text());
  }

  Names names(names_in(device_scope({})));
  spec.params = read_params(lineage, names);

  const auto rules = std::make_shared<ProblemRules>();
  rules->cases = read_cases(operation.section("cases"), spec);
  rules->lets = names.lets(operation.section("let"), names_of(spec.params));
  rules->scalars = names.all();
  rules->requirements = names.expressions(operation.section("require"));
  rules->flops = names.optional_expression(operation, "flops");
  rules->bytes = names.optional_expression(operation, "bytes");
  if (const auto reference = operation.find("reference")) {
    spec.reference = read_statements(*reference);
    check_names(*spec.reference, {names.all(), operation.at("tensors").keys()});
  }
  rules->tensors = read_tensors(operation, names, spec.reference);
  read_inputs(lineage, names, spec);
  check_inputs(operation, spec, *rules);
  if (spec.inputs.empty()) {
    spec.inputs.push_back({"none"});  // A kernel that reads nothing still runs once.
  }
  spec.rules = rules;
  return spec;
}

}  // namespace vkbench::spec
