#include "spec/kernel_reader.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "expr/syntax.h"
#include "spec/catalog.h"
#include "spec/names.h"
#include "spec/operation_reader.h"
#include "spec/rules.h"
#include "spec/statements.h"

namespace vkbench::spec {
namespace {

std::vector<std::string> kernel_keys() {
  std::vector<std::string> keys = shared_pass_keys();
  keys.insert(keys.end(), {"about", "tune", "let", "where", "skip_inputs", "tolerance", "scratch",
                           "in_place", "cases", "allow", "max_nmse"});
  return keys;
}

std::vector<FaultKind> read_allowed(const Tree& list) {
  const std::vector<std::string> kinds(kFaultKindNames.begin(),
                                       kFaultKindNames.begin() + kSimulatorsKinds);
  std::vector<FaultKind> allowed;
  for (const Tree& item : list.items()) {
    check_known(item.text(), kinds, "kind of finding", item.where);
    allowed.push_back(
        static_cast<FaultKind>(std::ranges::find(kinds, item.text()) - kinds.begin()));
  }
  return allowed;
}

// Whether it has an `=` that is no part of a comparison.
bool is_statement(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == '=' && text[at + 1] != '=' &&
        std::string_view("=<>!").find(text[at - 1]) == std::string_view::npos) {
      return text.find('[') != std::string_view::npos;
    }
  }
  return false;
}

class KernelReader {
 public:
  KernelReader(const Tree& operation, const Spec& spec, const LoadOptions& options)
      : operation_(operation),
        spec_(spec),
        options_(options),
        params_(names_of(spec.params)),
        tensors_(names_of(spec.rules->tensors)),
        after_reference_(
            check_names(spec.reference.value_or(Program()), {spec.rules->scalars, tensors_})) {}

  Kernel read(const Tree& entry, bool inherited) {
    check_label(entry);
    check_expansion(bytes_ += entry.expanded_bytes(), entry.where);
    entry.check_keys(kernel_keys());
    Kernel kernel{
        .name = entry.key, .inherited = inherited, .built_in = is_builtin_file(entry.where.file)};
    if (const auto about = entry.find("about")) {
      kernel.about = trimmed(about->text());
    }
    const auto rules = std::make_shared<KernelRules>();
    rules->where = entry.where;
    Names names(spec_.rules->scalars, spec_.rules->vocabulary.definitions);
    read_tunables_and_lets(entry, names, kernel, *rules);
    if (const auto where = entry.find("where")) {
      rules->conditions = where->kind == Tree::Kind::list ? names.expressions(*where)
                                                          : std::vector{names.expression(*where)};
    }
    kernel.skip_inputs = read_skipped_inputs(entry.section("skip_inputs"));
    kernel.allowed = read_allowed(entry.section("allow"));
    read_tolerance(entry, names, kernel, *rules);
    rules->in_place = read_in_place(entry.section("in_place"));
    PassContext context{tensors_, options_.include_directories};
    for (const Tree& scratch : entry.section("scratch").entries()) {
      add_scratch(scratch, names, *rules);
      context.buffers.push_back(scratch.key);
    }
    rules->passes = read_passes(entry.without("where"), names, context, bytes_);
    // The child's kernels never promised to handle a parent's extra cases.
    if (!inherited) {
      rules->cases = read_cases(entry.section("cases"), spec_);
    }
    kernel.rules = rules;
    return kernel;
  }

 private:
  void read_tunables_and_lets(const Tree& entry, Names& names, Kernel& kernel,
                              KernelRules& rules) const {
    const std::vector<Tree> tunables = entry.section("tune").entries();
    for (const Tree& tunable : tunables) {
      // A parent's kernel can't know the names that its children will take.
      Names::check_new(tunable, kernel.inherited ? std::vector<std::string>() : params_);
      kernel.tunables.push_back({tunable.key});
      names.add(tunable.key);
    }
    rules.lets = names.lets(entry.section("let"), names_of(kernel.tunables));
    for (const Tree& tunable : tunables) {
      rules.tunables.push_back(names.values(tunable));
    }
  }

  std::vector<std::string> read_skipped_inputs(const Tree& list) const {
    const Tree inputs = operation_.section("inputs");
    std::vector<std::string> skipped;
    for (const Tree& item : list.items()) {
      check_known(item.text(), inputs.keys(), "input", item.where);
      if (inputs.find(item.text()) && !contains(skipped, item.text())) {
        skipped.push_back(item.text());
      }
    }
    if (skipped.size() == spec_.inputs.size()) {
      throw UserError(list.where, "a kernel cannot skip every input");
    }
    return skipped;
  }

  void read_tolerance(const Tree& entry, const Names& names, Kernel& kernel, KernelRules& rules) {
    rules.max_nmse =
        names.optional_expression(entry.find("max_nmse") ? entry : operation_, "max_nmse");
    if (options_.tolerance) {
      rules.tolerance_ulps = names.expression(to_string(*options_.tolerance), {"--tolerance"});
      return;
    }
    const std::optional<Tree> own = entry.find("tolerance");
    const std::optional<Tree> given = own ? own : operation_.find("tolerance");
    if (!given && (rules.max_nmse || (!spec_.reference && !spec_.properties.empty()))) {
      return;
    }
    if (!given) {
      throw UserError(
          entry.where,
          "'tolerance' is required: a number of ULP (0 for exact), or "
          "statements that give each element's allowed error. 'max_nmse' may stand in for it");
    }
    check_expansion(bytes_ += own ? 0 : given->expanded_bytes(), entry.where);
    if (!is_statement(given->text())) {
      rules.tolerance_ulps = names.expression(*given);
      return;
    }
    const Program& program = kernel.tolerance.emplace(read_statements(*given, names));
    const std::vector<std::string> taken = spec_.reference.value_or(Program()).assigned();
    for (const Statement& statement : program.statements()) {
      if (contains(taken, statement.target) && !contains(tensors_, statement.target)) {
        throw UserError(statement.where,
                        fmt::format("'{}' belongs to the reference, and every kernel's tolerance "
                                    "may read it; give this temporary another name",
                                    statement.target));
      }
    }
    // So it reads no temporary but its own and the reference's, though all share one evaluator.
    check_names(program, after_reference_);
    for (const TensorRule& tensor : spec_.rules->tensors) {
      const bool has_only_properties =
          !contains(taken, tensor.name) &&
          std::ranges::any_of(spec_.properties, [&](const Property& each) {
            return each.statements.reads(tensor.name);
          });
      if (contains(program.assigned(), tensor.name) ? !tensor.is_output()
                                                    : tensor.is_output() && !has_only_properties) {
        throw UserError(given->where,
                        tensor.is_output()
                            ? fmt::format("the tolerance must assign the output '{}'", tensor.name)
                            : fmt::format("the tolerance assigns the input '{}'", tensor.name));
      }
    }
  }

  // One that starts as a copy has its source's shape and type, unless it gives its own.
  void add_scratch(const Tree& entry, const Names& names, KernelRules& rules) const {
    Names::check_new(entry, tensors_);
    Tree declared = entry;
    if (const auto from = entry.find("from")) {
      if (entry.find("fill")) {
        throw UserError(from->where, "scratch starts either filled or as a copy");
      }
      rules.in_place.push_back({tensors_.size() + rules.scratch.size(),
                                tensor_named(from->text(), false, *from), from->where});
      declared = merged(operation_.at("tensors").at(from->text()).without("output"), entry);
    }
    rules.scratch.push_back(read_tensor(declared, names, "from"));
    rules.scratch.back().role = Tensor::Role::scratch;
  }

  std::size_t tensor_named(const std::string& name, bool is_output, const Tree& entry) const {
    check_known(name, tensors_, "tensor", entry.where);
    const auto index = std::ranges::find(tensors_, name) - tensors_.begin();
    if (spec_.rules->tensors[index].is_output() != is_output) {
      throw UserError(entry.where,
                      fmt::format("{}, and '{}' is an {}",
                                  entry.key == "from" ? "'from' takes an input"
                                                      : "'in_place' takes `OUTPUT: INPUT`",
                                  name, is_output ? "input" : "output"));
    }
    return index;
  }

  std::vector<KernelRules::InPlaceRule> read_in_place(const Tree& map) const {
    std::vector<KernelRules::InPlaceRule> pairs;
    for (const Tree& entry : map.entries()) {
      pairs.push_back({tensor_named(entry.key, true, entry),
                       tensor_named(entry.text(), false, entry), entry.where});
    }
    return pairs;
  }

  const Tree& operation_;
  const Spec& spec_;
  const LoadOptions& options_;
  std::vector<std::string> params_;
  std::vector<std::string> tensors_;
  Readable after_reference_;
  std::size_t bytes_ = 0;
};

Tree with_defaults(const Tree& kernel, const KernelSet& set) {
  set.defaults.check_keys(kernel_keys());
  return merged(set.defaults, kernel);
}

}  // namespace

std::vector<Kernel> read_kernels(const Lineage& lineage, const Spec& operation,
                                 const LoadOptions& options) {
  if (options.builtin && lineage.parents.kernels.entries().empty()) {
    throw UserError({lineage.own.kernels.where.file},
                    "--builtin has no kernels to add: the spec extends no other, or has already "
                    "taken its parent's with `inherit_kernels`");
  }
  KernelReader reader(lineage.operation, operation, options);
  std::vector<Kernel> kernels;
  for (const Tree& entry : lineage.own.kernels.entries()) {
    kernels.push_back(reader.read(with_defaults(entry, lineage.own), false));
  }
  for (Tree& entry : (options.builtin ? lineage.parents.kernels : Tree()).entries()) {
    while (std::ranges::find(kernels, entry.key, &Kernel::name) != kernels.end()) {
      entry.key = lineage.parents.owner + "." + entry.key;
    }
    kernels.push_back(reader.read(with_defaults(entry, lineage.parents), true));
  }
  if (kernels.empty()) {
    throw UserError(lineage.own.kernels.where,
                    lineage.parents.owner.empty()
                        ? "the spec has no 'kernels'"
                        : "the spec has no 'kernels'; `inherit_kernels: true` takes its parent's");
  }
  return kernels;
}

}  // namespace vkbench::spec
