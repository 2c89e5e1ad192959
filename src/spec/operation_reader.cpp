#include "spec/operation_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "spec/names.h"
#include "spec/rules.h"
#include "spec/statements.h"

namespace vkbench::spec {
namespace {

bool was_real(const std::string& name, const Lineage& lineage, const Definitions& definitions) {
  return std::ranges::any_of(lineage.parent_params, [&](const Tree& entry) {
    if (entry.key != name || entry.kind != Tree::Kind::text) {
      return false;
    }
    const Expression old(trimmed(entry.text()), entry.text_where(), definitions);
    return old.names().empty() && std::holds_alternative<double>(old.evaluate({}));
  });
}

// A plain default keeps the choices that a parent gave.
std::optional<Tree> choices_for(const Tree& entry, const Lineage& lineage) {
  const Tree* latest = &entry;
  for (const Tree& inherited : lineage.parent_params) {
    if (entry.kind != Tree::Kind::map && inherited.key == entry.key &&
        inherited.kind == Tree::Kind::map) {
      latest = &inherited;
    }
  }
  if (latest->kind != Tree::Kind::map) {
    return std::nullopt;
  }
  latest->check_keys({"one_of"});
  if (latest->at("one_of").children().empty()) {
    throw UserError(latest->where, "'one_of' takes a list, whose first value is the default");
  }
  return latest->at("one_of");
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
    const std::optional<Tree> choices = choices_for(entry, lineage);
    const Tree first = entry.kind == Tree::Kind::map ? choices.value().items().front() : entry;
    Param param{entry.key,
                names.expression(first),
                params.size() >= required,
                {},
                was_real(entry.key, lineage, names.definitions())};
    for (const Expression& choice : names.expressions(choices.value_or(Tree()))) {
      param.is_real |=
          std::holds_alternative<double>(param.choices.emplace_back(value_of(choice, {})));
    }
    params.push_back(std::move(param));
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
    const auto declared = Names().optional_expression(entry, "output");
    const bool is_assigned = contains(assigned, entry.key);
    if (declared && is_assigned && !holds(*declared, {})) {
      throw UserError(declared->where(),
                      fmt::format("'{}' is an output, since the reference assigns it", entry.key));
    }
    if (is_assigned || (declared && holds(*declared, {}))) {
      tensor.role = Tensor::Role::output;
    } else if (tensor.is_zeroed) {
      throw UserError(entry.at("fill").where,
                      fmt::format("'{}' is an input, so 'inputs' fills it", entry.key));
    }
  }
  if (std::ranges::none_of(tensors, &TensorRule::is_output)) {
    throw UserError(reference ? reference->where() : operation.at("tensors").where,
                    "no tensor is an output: assign one in 'reference', or mark one with "
                    "`output: true` and give it 'properties', or its values with --expect");
  }
  return tensors;
}

Input read_input(const Tree& entry, const Names& names, const std::vector<std::string>& inputs) {
  check_label(entry);
  const bool is_plain = entry.kind != Tree::Kind::map;
  if (!is_plain) {
    entry.check_keys({"draws", "fill", "load"});
  }
  const bool only_loads = !is_plain && entry.find("load") && !entry.find("fill");
  const Tree fill = is_plain || only_loads ? entry : entry.at("fill");
  Input input{entry.key, only_loads ? Program() : read_statements(fill, names)};
  input.hash = hash_of(fill) ^ (only_loads ? 0 : input.fill.functions_hash());
  if (!is_plain) {
    input.draws = names.optional_expression(entry, "draws");
    for (const Tree& file : entry.section("load").entries()) {
      if (!contains(inputs, file.key)) {
        throw UserError(file.where, fmt::format("there is no input tensor '{}'{}", file.key,
                                                suggestion(file.key, inputs)));
      }
      const auto folder = std::filesystem::path(file.where.file).parent_path();
      input.files[file.key] = tensor_file_for(file.key, (folder / file.text()).string());
    }
  }
  return input;
}

void read_inputs(const Lineage& lineage, const Names& names, Spec& spec) {
  const Tree all = lineage.operation.section("inputs");
  std::vector<std::string> tensors;
  for (const TensorRule& tensor : spec.rules->tensors) {
    if (!tensor.is_output()) {
      tensors.push_back(tensor.name);
    }
  }
  const auto named = [&](const std::string& name) {
    return std::ranges::find(spec.inputs, name, &Input::name);
  };
  for (const Tree& own : lineage.inputs) {
    const std::vector<Tree> entries = own.entries();
    for (const Tree& entry : entries) {
      const std::optional<Tree> current = all.find(entry.key);
      if (current && named(entry.key) == spec.inputs.end()) {
        spec.inputs.push_back(read_input(*current, names, tensors));
      }
    }
    // One that only changes the `draws` of an inherited input has nothing to lay down.
    if (!entries.empty() && (entries[0].kind != Tree::Kind::map || entries[0].find("fill") ||
                             entries[0].find("load"))) {
      spec.base_inputs.insert(spec.base_inputs.begin(), read_input(entries[0], names, tensors));
    }
  }
}

void check_inputs(const Tree& operation, const Spec& spec, const ProblemRules& rules) {
  const std::vector<TensorRule>& tensors = rules.tensors;
  std::vector<std::string> scalars = rules.scalars;
  scalars.emplace_back("draw");
  for (const Input& input : spec.inputs) {
    check_names(input.fill, {scalars, names_of(tensors)});
    bool assigns_any = false;
    for (const TensorRule& tensor : tensors) {
      if (tensor.is_output() && input.assigns(tensor.name)) {
        throw UserError(input.fill.where(),
                        fmt::format("the input '{}' assigns '{}', which is an output; to start an "
                                    "output from data, use `in_place`",
                                    input.name, tensor.name));
      }
      assigns_any = assigns_any || input.assigns(tensor.name);
    }
    if (!assigns_any) {
      throw UserError(input.fill.where(),
                      fmt::format("the input '{}' assigns none of the spec's tensors", input.name));
    }
  }
  for (const TensorRule& tensor : tensors) {
    const auto covers = [&](const Input& input) { return input.assigns(tensor.name); };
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

Property read_property(const Tree& entry, const Names& names,
                       const std::vector<TensorRule>& tensors) {
  check_label(entry);
  Property property{entry.key, read_statements(entry, names)};
  const Program& program = property.statements;
  for (const TensorRule& tensor : tensors) {
    if (contains(program.assigned(), tensor.name)) {
      throw UserError(
          entry.where,
          fmt::format("the property '{}' assigns '{}'; give it a temporary, as in ok[i < n]",
                      entry.key, tensor.name));
    }
  }
  check_names(program, {names.all(), names_of(tensors)});
  if (std::ranges::none_of(tensors, [&](const TensorRule& each) {
        return each.is_output() && program.reads(each.name);
      })) {
    throw UserError(
        entry.where,
        fmt::format("the property '{}' reads no output, so it checks nothing", entry.key));
  }
  return property;
}

}  // namespace

std::vector<ParamLists> read_cases(const Tree& cases, const Spec& spec) {
  const std::vector<std::string> params = names_of(spec.params);
  const Names names(names_before_lets(spec), spec.rules->vocabulary.definitions);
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

  const auto rules = std::make_shared<ProblemRules>(ProblemRules{Vocabulary(lineage)});
  spec.rules = rules;
  std::vector<std::string> taken = operation.section("let").keys();
  for (const Tree& entry : params_in(operation)) {
    taken.push_back(entry.key);
  }
  for (const Tree& word : rules->vocabulary.words) {
    Names::check_new(word, taken);
  }
  Names names(names_in(device_scope({})), rules->vocabulary.definitions);
  spec.params = read_params(lineage, names);
  rules->cases = read_cases(operation.section("cases"), spec);
  rules->lets = names.lets(operation.section("let"), names_of(spec.params));
  rules->scalars = names.all();
  rules->requirements = names.expressions(operation.section("require"));
  rules->flops = names.optional_expression(operation, "flops");
  rules->bytes = names.optional_expression(operation, "bytes");
  if (const auto reference = operation.find("reference")) {
    spec.reference = read_statements(*reference, names);
    check_names(*spec.reference, {names.all(), operation.at("tensors").keys()});
  }
  rules->tensors = read_tensors(operation, names, spec.reference);
  read_inputs(lineage, names, spec);
  check_inputs(operation, spec, *rules);
  if (spec.inputs.empty()) {
    spec.inputs.push_back({"none"});  // A kernel that reads nothing still runs once.
  }
  for (const Tree& entry : operation.section("properties").entries()) {
    spec.properties.push_back(read_property(entry, names, rules->tensors));
  }
  return spec;
}

}  // namespace vkbench::spec
