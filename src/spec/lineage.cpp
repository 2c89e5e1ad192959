#include "spec/lineage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/files.h"
#include "base/text.h"
#include "spec/catalog.h"
#include "spec/limits.h"
#include "spec/names.h"
#include "spec/yaml.h"

namespace vkbench::spec {
namespace {

namespace fs = std::filesystem;

Tree read_document(const fs::path& path) {
  Tree document = parse_yaml(read_file(path, kMaxFileBytes), path.string());
  document.key = path.filename().string();
  if (document.kind != Tree::Kind::map) {
    throw UserError({path.string(), document.where.line},
                    "a spec is a map of keys such as `extends:` and `kernels:`, and this is not");
  }
  // Ahead of the keys, since a later format may have others.
  if (const auto format = document.find("capture_format"); format && format->text() != "1") {
    throw UserError(format->where, "this capture has format " + format->text() +
                                       ", and this vkbench reads format 1; use a newer one");
  }
  document.check_keys({"name",          "about",           "extends",
                       "params",        "optional_params", "let",
                       "require",       "tensors",         "inputs",
                       "reference",     "tolerance",       "flops",
                       "bytes",         "cases",           "functions",
                       "formats",       "properties",      "max_nmse",
                       "kernels",       "kernel_defaults", "inherit_kernels",
                       "capture_format"});
  return document;
}

// Listing the built-in operations would otherwise parse each shared parent some twenty times.
Tree read_parent(const fs::path& path) {
  thread_local std::map<fs::path, Tree> builtin;
  if (!is_builtin_file(path)) {
    return read_document(path);
  }
  const auto found = builtin.find(path);
  return found != builtin.end() ? found->second : builtin[path] = read_document(path);
}

// From the root-most parent down to the spec's own file.
std::vector<Tree> read_chain(const fs::path& path) {
  std::vector<Tree> chain{read_document(path)};
  while (const std::optional<Tree> extends = chain.back().find("extends")) {
    const fs::path folder = fs::path(extends->where.file).parent_path();
    const fs::path parent = find_spec(extends->text(), folder, extends->where);
    for (const Tree& descendant : chain) {
      if (std::error_code ignored; fs::equivalent(descendant.where.file, parent, ignored)) {
        throw UserError(extends->where, fmt::format("`extends` makes a cycle: it leads back to {}",
                                                    descendant.where.file));
      }
    }
    if (chain.size() > kMaxParents) {
      throw UserError(extends->where,
                      fmt::format("`extends` is limited to a chain of {} parents", kMaxParents));
    }
    chain.push_back(read_parent(parent));
  }
  std::ranges::reverse(chain);
  return chain;
}

// A misspelt name would otherwise leave in place what was meant to go.
void check_drops(const Tree& own, const Tree& inherited, std::string_view what) {
  const std::vector<std::string> valid = inherited.keys();
  for (const Tree& entry : own.children()) {
    if (entry.kind == Tree::Kind::dropped) {
      check_known(entry.key, valid, what, entry.where);
    }
  }
}

bool inherits_kernels(const Tree& document) {
  const auto inherits = Names().optional_expression(document, "inherit_kernels");
  if (inherits && !document.find("extends")) {
    throw UserError(inherits->where(), "'inherit_kernels' needs 'extends'");
  }
  return inherits && holds(*inherits, {});
}

// A child may give an inherited param under either key, and that moves it there.
void remove_moved_params(Tree& operation, const Tree& document) {
  for (const auto& [from, to] :
       {std::pair{"params", "optional_params"}, std::pair{"optional_params", "params"}}) {
    Tree left = operation.section(from);
    for (const std::string& name : document.section(to).keys()) {
      left = left.without(name);
    }
    operation = operation.without(from).with(left);
  }
}

bool mentions(const Tree& tree, const std::string& name) {
  std::string words = ' ' + tree.scalar + ' ';
  std::ranges::replace_if(
      words, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  return words.find(' ' + name + ' ') != std::string::npos ||
         std::ranges::any_of(tree.children(),
                             [&](const Tree& child) { return mentions(child, name); });
}

// `col: 5` would otherwise be a new param, and leave `cols` as it was. `documents` are a file and
// those that extend it.
void check_new_params(std::span<const Tree> documents, const std::vector<Tree>& inherited) {
  std::vector<std::string> names(inherited.size());
  std::ranges::transform(inherited, names.begin(), &Tree::key);
  for (const Tree& entry : params_in(documents.front())) {
    const auto reads = [&](const Tree& document) { return mentions(document, entry.key); };
    if (!contains(names, entry.key) && nearest_name(entry.key, names) &&
        std::ranges::none_of(documents, reads)) {
      throw UserError(entry.where, fmt::format("nothing reads the new param '{}'{}", entry.key,
                                               suggestion(entry.key, names)));
    }
  }
}

void extend(Lineage& lineage, const Tree& document) {
  const fs::path path = document.where.file;
  if (const auto name = document.find("name")) {
    lineage.name = name->text();
  } else if (lineage.name.empty() || is_builtin_file(path)) {
    lineage.name = path.stem().string();
  }

  KernelSet own{lineage.name, document.section("kernels"), document.section("kernel_defaults")};
  if (inherits_kernels(document)) {
    check_drops(own.kernels, lineage.own.kernels, "inherited kernel");
    own.kernels = merged(lineage.own.kernels, own.kernels);
    own.defaults = merged(lineage.own.defaults, own.defaults);
  } else if (!lineage.own.kernels.entries().empty()) {
    lineage.parents = lineage.own;
  }
  lineage.own = std::move(own);

  check_drops(document.section("inputs"), lineage.operation.section("inputs"), "inherited input");
  lineage.inputs.insert(lineage.inputs.begin(), document.section("inputs"));
  remove_moved_params(lineage.operation, document);
  lineage.operation = merged(lineage.operation, document);
  lineage.hash = hash_of(document, lineage.hash);
}

}  // namespace

std::vector<Tree> params_in(const Tree& document) {
  std::vector<Tree> entries = document.section("params").entries();
  std::ranges::move(document.section("optional_params").entries(), std::back_inserter(entries));
  return entries;
}

Lineage read_lineage(const fs::path& path) {
  Lineage lineage;
  const std::vector<Tree> chain = read_chain(path);
  for (std::size_t i = 0; i < chain.size(); ++i) {
    if (i > 0) {
      std::ranges::move(params_in(chain[i - 1]), std::back_inserter(lineage.parent_params));
      check_new_params(std::span(chain).subspan(i), lineage.parent_params);
    }
    extend(lineage, chain[i]);
  }
  return lineage;
}

}  // namespace vkbench::spec
