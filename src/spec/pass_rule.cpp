#include "spec/pass_rule.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "spec/catalog.h"

namespace vkbench::spec {
namespace {

namespace fs = std::filesystem;

void find_shader(const Tree& shader, std::vector<fs::path> folders, PassRule& rule) {
  const fs::path spec_file = shader.where.file;
  // Ahead of -I, so that a user's file of the same name never stands in for a built-in one.
  if (is_builtin_file(spec_file)) {
    folders.insert(folders.begin(), data_directory() / "kernels");
  }
  for (const fs::path& folder : folders) {
    rule.fixed.shader.include_directories.push_back(folder.string());
  }
  const fs::path name = shader.text();
  rule.language =
      lower_case(name.extension().string()) == ".hlsl" ? Language::hlsl : Language::glsl;
  folders.insert(folders.begin(), spec_file.parent_path());
  std::vector<std::string> searched;
  for (const fs::path& folder : folders) {
    if (is_file(folder / name)) {
      rule.fixed.shader.path = (folder / name).string();
      return;
    }
    searched.push_back(folder.empty() ? "." : folder.string());
  }
  rule.missing_shader = located(
      shader.where, fmt::format("cannot find the shader '{}' in {}; give its folder with -I",
                                shader.text(), fmt::join(searched, ", ")));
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
    const std::string name = lower_case(target->text());
    check_known(name, {"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3"}, "target",
                target->where);
    fixed.shader.vulkan_minor = name.back() - '0';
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
  for (const Tree& count : groups.kind == Tree::Kind::map ? std::vector{groups} : groups.items()) {
    if (rule.folds_last) {
      throw UserError(count.where, "a total takes all the axes that are left, so it comes last");
    }
    rule.folds_last = count.kind == Tree::Kind::map;
    if (rule.folds_last) {
      count.check_keys({"total"});
    }
    rule.groups.push_back(names.expression(rule.folds_last ? count.at("total") : count));
  }
  if (rule.groups.empty() || rule.groups.size() > rule.fixed.groups.size()) {
    throw UserError(groups.where,
                    fmt::format("'groups' takes 1 to 3 counts, not {}", rule.groups.size()));
  }
}

// Spreads the count on one axis over the later ones, with few workgroups to spare.
void fold(std::array<std::int64_t, 3>& groups, std::size_t first, std::int64_t most_along_x) {
  constexpr std::int64_t kMostOnAnyDevice = 65535;
  for (std::size_t axis = first; axis + 1 < groups.size() && groups[axis] > 0; ++axis) {
    groups[axis + 1] = (groups[axis] - 1) / (axis == 0 ? most_along_x : kMostOnAnyDevice) + 1;
    groups[axis] = (groups[axis] - 1) / groups[axis + 1] + 1;
  }
}

Argument make_argument(const PassRule::ArgumentRule& rule, const Scope& scope) {
  Argument argument{rule.name, {}, rule.where};
  for (const PassRule::Element& element : rule.elements) {
    if (element.address_of) {
      argument.values.emplace_back(Address{
          *element.address_of, integer_at_least(0, "an address's offset", element.value, scope)});
    } else if (const auto table = scope.tables.find(element.value.text());
               table != scope.tables.end()) {
      argument.values.insert(argument.values.end(), table->second->values.begin(),
                             table->second->values.end());
    } else {
      argument.values.emplace_back(value_of(element.value, scope));
    }
  }
  return argument;
}

}  // namespace

std::vector<std::string> shared_pass_keys() {
  return {"shader",        "defines", "constants", "args",   "bind",           "groups",
          "subgroup_size", "entry",   "optimize",  "robust", "float_controls", "target"};
}

PassRule read_pass(const Tree& pass, const Names& names, const std::vector<std::string>& buffers,
                   const std::vector<fs::path>& include_directories) {
  PassRule rule;
  rule.fixed.where = pass.where;
  find_shader(pass.at("shader"), include_directories, rule);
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
    check_known(bind.text(), buffers, "tensor", bind.where);
    rule.fixed.binds.push_back({bind.key, bind.text(), bind.where});
  }
  read_groups(pass.at("groups"), names, rule);
  rule.condition = names.optional_expression(pass, "where");
  rule.subgroup_size = names.optional_expression(pass, "subgroup_size");
  rule.optimize = names.optional_expression(pass, "optimize");
  rule.robust = names.optional_expression(pass, "robust");
  return rule;
}

Pass make_pass(const PassRule& rule, const Scope& scope) {
  if (rule.missing_shader) {
    throw UserError(*rule.missing_shader);
  }
  Pass pass = rule.fixed;
  for (const auto& [name, text] : rule.defines) {
    pass.shader.defines.emplace_back(name, text.render(scope, rule.language));
  }
  for (const auto& [name, value] : rule.constants) {
    pass.constants.push_back({name, value_of(value, scope), value.where()});
  }
  for (const PassRule::ArgumentRule& argument : rule.arguments) {
    pass.arguments.push_back(make_argument(argument, scope));
  }
  for (std::size_t axis = 0; axis < rule.groups.size(); ++axis) {
    pass.groups.at(axis) = integer_at_least(0, "a workgroup count", rule.groups[axis], scope);
  }
  if (rule.folds_last) {
    fold(pass.groups, rule.groups.size() - 1, as_integer(scope.at("device.max_groups"), {}));
  }
  if (rule.subgroup_size) {
    if (const auto size = integer_at_least(0, "a subgroup size", *rule.subgroup_size, scope)) {
      pass.subgroup_size = size;
    }
  }
  pass.shader.optimize = !rule.optimize || holds(*rule.optimize, scope);
  pass.robust = rule.robust && holds(*rule.robust, scope);
  return pass;
}

}  // namespace vkbench::spec
