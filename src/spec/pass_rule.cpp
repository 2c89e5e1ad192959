#include "spec/pass_rule.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "spec/catalog.h"

namespace vkbench::spec {
namespace {

namespace fs = std::filesystem;

void read_source(const Tree& pass, const Names& names, std::vector<fs::path> folders,
                 PassRule& rule) {
  const Tree shader = pass.at("shader");
  const fs::path spec_file = shader.where.file;
  // Ahead of -I, so that a user's file of the same name never stands in for a built-in one.
  if (is_builtin_file(spec_file)) {
    folders.insert(folders.begin(), data_directory() / "kernels");
  }
  for (const fs::path& folder : folders) {
    rule.fixed.shader.include_directories.push_back(folder.string());
  }
  folders.insert(folders.begin(), spec_file.parent_path());
  rule.shader = TextTemplate(shader, names);
  rule.shader_where = shader.where;
  rule.shader_folders = folders;
  if (const auto language = pass.find("language")) {
    rule.fixed.shader.language = read_choice<Language>(*language, kLanguages);
  }
  if (const auto prelude = pass.find("prelude")) {
    if (prelude->folded) {
      throw UserError(
          prelude->where,
          "YAML has joined these lines into one; write `prelude: |` to keep them apart");
    }
    if (prelude->kind == Tree::Kind::blank) {
      throw UserError(prelude->where,
                      "the prelude is empty. YAML takes a # for a comment, so write `prelude: |` "
                      "and the text below it");
    }
    rule.prelude = TextTemplate(*prelude, names);
    rule.fixed.shader.include_directories.push_back(
        fs::path(prelude->where.file).parent_path().string());
  }
  rule.local_size = names.expressions(pass.section("local_size"));
  if (rule.local_size.size() > 3) {
    throw UserError(pass.at("local_size").where, "'local_size' takes 1 to 3 sizes");
  }
}

PassRule::BindRule read_bind(const Tree& bind, Names names,
                             const std::vector<std::string>& buffers) {
  for (const std::string& buffer : buffers) {
    names.add(buffer);
  }
  PassRule::BindRule rule{bind.key, {}, bind.where};
  for (const Tree& item : bind.kind == Tree::Kind::list ? bind.items() : std::vector{bind}) {
    PassRule::BoundRule& bound = rule.tensors.emplace_back();
    const Tree tensor = item.kind == Tree::Kind::map ? item.at("tensor") : item;
    if (item.kind == Tree::Kind::map) {
      item.check_keys({"tensor", "offset", "bytes", "channels"});
      bound.offset = names.optional_expression(item, "offset");
      bound.bytes = names.optional_expression(item, "bytes");
      bound.channels = names.optional_expression(item, "channels");
      if (bound.offset && !bound.bytes) {
        throw UserError(item.where, "a part of a tensor needs `bytes` beside its `offset`");
      }
    }
    if (is_identifier(tensor.text())) {
      check_known(tensor.text(), buffers, "tensor", tensor.where);
      bound.tensor = tensor.text();
    } else {
      bound.tensor = names.expression(tensor);
    }
  }
  if (rule.tensors.empty()) {
    throw UserError(bind.where, fmt::format("'{}' needs at least one tensor", bind.key));
  }
  return rule;
}

PassRule::Element read_element(const Tree& value, const Names& names,
                               const std::vector<std::string>& buffers) {
  constexpr std::string_view kAddress = "address";
  const std::string_view text = trimmed(value.text());
  const std::string_view call = trimmed(text.substr(std::min(kAddress.size(), text.size())));
  if (!text.starts_with(kAddress) || !call.starts_with('(')) {
    return {std::nullopt, names.expression(value)};
  }
  const std::size_t close = call.find(')');
  const std::string_view added = close == std::string_view::npos ? call : call.substr(close + 1);
  if (!added.empty() && !trimmed(added).starts_with('+')) {
    throw UserError(value.where, "write `address(TENSOR)` or `address(TENSOR) + BYTES`");
  }
  const std::string tensor(trimmed(call.substr(1, close - 1)));
  check_known(tensor, buffers, "tensor", value.where);
  return {tensor,
          names.expression(added.empty() ? "0" : trimmed(added).substr(1), value.text_where())};
}

bool holds_map(const Tree& value) {
  return value.kind == Tree::Kind::map || std::ranges::any_of(value.children(), holds_map);
}

std::vector<Tree> leaves(const Tree& value) {
  if (value.kind != Tree::Kind::list) {
    return {value};
  }
  std::vector<Tree> all;
  for (const Tree& item : value.items()) {
    std::ranges::move(leaves(item), std::back_inserter(all));
  }
  return all;
}

void read_argument(const std::string& name, const Tree& value, const Names& names,
                   const std::vector<std::string>& buffers, PassRule& rule) {
  if (value.kind == Tree::Kind::map) {
    for (const Tree& member : value.entries()) {
      read_argument(name + "." + member.key, member, names, buffers, rule);
    }
  } else if (holds_map(value)) {
    std::size_t index = 0;
    for (const Tree& item : value.items()) {
      read_argument(fmt::format("{}[{}]", name, index++), item, names, buffers, rule);
    }
  } else {
    PassRule::ArgumentRule argument{name, {}, value.where};
    for (const Tree& leaf : leaves(value)) {
      argument.elements.push_back(read_element(leaf, names, buffers));
    }
    rule.arguments.push_back(std::move(argument));
  }
}

void read_build_settings(const Tree& pass, Pass& fixed) {
  if (const auto entry = pass.find("entry")) {
    fixed.shader.entry = entry->text();
  }
  if (const auto target = pass.find("target")) {
    fixed.shader.vulkan_minor =
        read_choice<std::uint32_t>(*target, {"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3"});
  }
  for (const Tree& control : pass.section("float_controls").items()) {
    std::vector<std::string> valid;
    for (const std::string mode : {"rte", "denorm_preserve", "denorm_flush", "nan_preserve"}) {
      valid.insert(valid.end(), {mode, mode + "16", mode + "32", mode + "64"});
    }
    fixed.shader.float_controls.push_back(lower_case(control.text()));
    check_known(fixed.shader.float_controls.back(), valid, "float control", control.where);
  }
}

void read_groups(const Tree& groups, const Names& names, PassRule& rule) {
  if (groups.kind == Tree::Kind::map && groups.find("from")) {
    groups.check_keys({"from", "offset"});
    const Tree from = groups.at("from");
    check_known(from.text(), rule.buffers, "tensor", from.where);
    rule.indirect = {
        from.text(),
        names.optional_expression(groups, "offset").value_or(names.expression("0", from.where))};
    return;
  }
  for (const Tree& count : groups.kind == Tree::Kind::map ? std::vector{groups} : groups.items()) {
    if (rule.folds_last) {
      throw UserError(count.where, "a total takes all the axes that are left, so it comes last");
    }
    rule.folds_last = count.kind == Tree::Kind::map;
    if (rule.folds_last) {
      count.check_keys({"total", "from"});
    }
    rule.groups.push_back(names.expression(rule.folds_last ? count.at("total") : count));
  }
  if (rule.groups.empty() || rule.groups.size() > rule.fixed.groups.size()) {
    throw UserError(groups.where,
                    fmt::format("'groups' takes 1 to 3 counts, not {}", rule.groups.size()));
  }
}

}  // namespace

std::vector<std::string> shared_pass_keys() {
  return {"shader",        "defines", "constants",  "args",   "bind",           "groups",
          "subgroup_size", "entry",   "optimize",   "robust", "float_controls", "target",
          "language",      "prelude", "local_size", "for",    "passes"};
}

PassRule read_pass(const Tree& pass, const Names& names, const PassContext& context) {
  const std::vector<std::string>& buffers = context.buffers;
  PassRule rule{.buffers = buffers};
  rule.fixed.where = pass.where;
  read_source(pass, names, context.include_directories, rule);
  read_build_settings(pass, rule.fixed);
  for (const Tree& define : pass.section("defines").entries()) {
    if (!is_identifier(define.key.substr(0, define.key.find('(')))) {
      throw UserError(define.where,
                      fmt::format("'{}' cannot name a define; write `NAME: text`", define.key));
    }
    rule.defines.emplace_back(define.key, TextTemplate(define, names));
  }
  for (const Tree& constant : pass.section("constants").entries()) {
    rule.constants.emplace_back(constant.key, names.expression(constant));
  }
  for (const Tree& argument : pass.section("args").entries()) {
    read_argument(argument.key, argument, names, buffers, rule);
  }
  for (const Tree& bind : pass.section("bind").entries()) {
    rule.binds.push_back(read_bind(bind, names, buffers));
  }
  read_groups(pass.at("groups"), names, rule);
  rule.subgroup_size = names.optional_expression(pass, "subgroup_size");
  rule.optimize = names.optional_expression(pass, "optimize");
  rule.robust = names.optional_expression(pass, "robust");
  return rule;
}

}  // namespace vkbench::spec
