// From a pass's rule to one variant's dispatch.

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "spec/catalog.h"
#include "spec/pass_rule.h"

namespace vkbench::spec {
namespace {

std::string find_shader(const PassRule& rule, const Scope& scope) {
  const std::string name = rule.shader.render(scope, std::nullopt);
  std::vector<std::string> searched;
  for (const std::filesystem::path& folder : rule.shader_folders) {
    if (is_file(folder / name)) {
      return (folder / name).string();
    }
    searched.push_back(folder.empty() ? "." : folder.string());
  }
  throw UserError(rule.shader_where,
                  fmt::format("cannot find the shader '{}' in {}; give its folder with -I", name,
                              fmt::join(searched, ", ")));
}

void make_source(const PassRule& rule, const Scope& scope, ShaderSource& source) {
  source.path = find_shader(rule, scope);
  const Language language =
      source.language ? *source.language : source.language.emplace(language_of(source.path));
  source.prelude = rule.prelude.render(scope, language);
  if (language == Language::spirv && !source.prelude.empty()) {
    throw UserError(rule.shader_where, "a SPIR-V module takes no prelude");
  }
  for (const auto& [name, text] : rule.defines) {
    // A macro ends with its line.
    std::ranges::replace(source.defines.emplace_back(name, text.render(scope, language)).second,
                         '\n', ' ');
  }
  std::array<std::uint32_t, 3> size{1, 1, 1};
  for (std::size_t axis = 0; axis < rule.local_size.size(); ++axis) {
    // No device takes so many, and it will say so.
    size.at(axis) = static_cast<std::uint32_t>(std::min<std::int64_t>(
        integer_at_least(1, "a workgroup's size", rule.local_size[axis], scope), 1 << 30));
    source.local_size = size;
  }
  source.optimize = !rule.optimize || holds(*rule.optimize, scope);
}

std::string chosen_tensor(const Expression& choice, const std::vector<std::string>& buffers,
                          Scope scope) {
  for (const std::string& name : buffers) {
    scope[name] = Word{name};
  }
  std::string name = to_string(value_of(choice, scope));
  check_known(name, buffers, "tensor", choice.where());
  return name;
}

BoundTensor make_bound(const PassRule::BoundRule& rule, const std::vector<std::string>& buffers,
                       const Scope& scope) {
  const auto count = [&](const std::optional<Expression>& given, std::int64_t least,
                         const char* what) {
    return static_cast<std::uint64_t>(given ? integer_at_least(least, what, *given, scope) : 0);
  };
  const std::uint64_t channels = count(rule.channels, 1, "a count of channels");
  if (channels == 3 || channels > 4) {
    throw UserError(rule.channels.value().where(), "a texel has 1, 2 or 4 channels");
  }
  const auto* choice = std::get_if<Expression>(&rule.tensor);
  return {choice != nullptr ? chosen_tensor(*choice, buffers, scope)
                            : std::get<std::string>(rule.tensor),
          count(rule.offset, 0, "an offset"), count(rule.bytes, 1, "a count of bytes"),
          static_cast<std::uint32_t>(channels)};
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

Pass make_pass(const PassRule& rule, const Scope& scope) {
  Pass pass = rule.fixed;
  make_source(rule, scope, pass.shader);
  for (const PassRule::BindRule& bind : rule.binds) {
    Bind& made = pass.binds.emplace_back(Bind{bind.slot, {}, bind.where});
    for (const PassRule::BoundRule& bound : bind.tensors) {
      made.tensors.push_back(make_bound(bound, rule.buffers, scope));
    }
  }
  if (rule.indirect) {
    pass.indirect = {rule.indirect->address_of.value(),
                     integer_at_least(0, "the counts' offset", rule.indirect->value, scope)};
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
  pass.robust = rule.robust && holds(*rule.robust, scope);
  return pass;
}

}  // namespace vkbench::spec
