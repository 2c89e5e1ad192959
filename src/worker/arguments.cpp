#include "worker/arguments.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "base/text.h"

namespace vkbench {
namespace {

using Names = std::vector<std::string>;

Names names_of(const SpecializationConstant& constant) {
  Names names{std::to_string(constant.id)};
  if (!constant.name.empty()) {
    names.push_back(constant.name);
  }
  return names;
}

Names names_of(const Binding& binding) {
  Names names = binding.names;
  names.push_back(binding.set == 0 ? std::to_string(binding.binding) : "");
  names.push_back(fmt::format("{}.{}", binding.set, binding.binding));
  std::erase(names, "");
  return names;
}

Names names_of(const Member& member, std::span<const std::string> block_names) {
  Names names{member.name};
  // So that a spec for a module without names also serves its source.
  if (block_names.empty()) {
    add_once(names, member.place);
  }
  for (const std::string& block : block_names) {
    names.push_back(block + "." + member.name);
  }
  return names;
}

// The one item that goes by any of these names.
template <class Item>
const Item* only_match(const std::vector<Item>& items, std::string Item::*name,
                       const Names& names) {
  const Item* found = nullptr;
  for (const Item& item : items) {
    if (contains(names, item.*name) && std::exchange(found, &item) != nullptr) {
      throw UserError(item.where,
                      fmt::format("'{}' is given a second time, under another name", item.*name));
    }
  }
  return found;
}

std::uint64_t bits_of(const Value& value, ScalarType type, const std::string& name,
                      const Location& where) {
  using enum ScalarType::Kind;
  const unsigned bits = type.bytes * 8;
  const auto require = [&](bool fits, std::string_view kind) {
    if (!fits) {
      throw UserError(where, fmt::format("'{}' is a {}-bit {}, and can't hold {}", name, bits, kind,
                                         to_string(value)));
    }
  };
  if (type.is_float()) {
    const DType dtype = parse_dtype(name_of(type)).value();
    const double number = as_real(value, where);
    require(std::isfinite(round_to(number, dtype)) == std::isfinite(number), "float");
    return to_bits(number, dtype);
  }
  if (type == scalar_type_of(DType::u64) && std::holds_alternative<std::uint64_t>(value)) {
    return as_bits(value, where);
  }
  const std::int64_t number = as_integer(value, where);
  if (type.kind == boolean) {
    require(number == 0 || number == 1, "boolean");
  } else if (type.kind == signed_integer) {
    require(number >> (bits - 1) == 0 || number >> (bits - 1) == -1, "signed integer");
  } else if (type.kind == address) {
    require(number == 0, "pointer, which takes address(TENSOR)");
  } else {
    require(number >= 0 && (bits == 64 || number >> bits == 0), "unsigned integer");
  }
  return static_cast<std::uint64_t>(number);
}

std::vector<std::uint64_t> scalars_of(const Argument& argument, const Member& member,
                                      const AddressOf& address_of) {
  std::vector<std::uint64_t> scalars;
  for (const auto& value : argument.values) {
    if (const auto* address = std::get_if<Address>(&value)) {
      if (member.type.is_float() || member.type.bytes < 4) {
        throw UserError(argument.where, fmt::format("'{}' can't hold an address", argument.name));
      }
      scalars.push_back(address_of(*address, argument.where));
      if (member.type.bytes == 4) {  // A uvec2.
        scalars.push_back(scalars.back() >> 32U);
      }
    } else {
      scalars.push_back(
          bits_of(std::get<Value>(value), member.type, argument.name, argument.where));
    }
  }
  if (scalars.size() != member.offsets.size()) {
    throw UserError(argument.where,
                    fmt::format("'{}' takes {} values, and is given {}", argument.name,
                                member.offsets.size(), scalars.size()));
  }
  return scalars;
}

struct Offered {
  Names constants;
  Names arguments;
  Names bindings;
};

Offered offered_by(const Interface& interface) {
  Offered offered;
  const auto add = [](Names& to, const Names& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  for (const SpecializationConstant& constant : interface.constants) {
    add(offered.constants, names_of(constant));
  }
  for (const Member& member : interface.push_constants.members) {
    add(offered.arguments, names_of(member, {}));
  }
  for (const Binding& binding : interface.bindings) {
    add(offered.bindings, names_of(binding));
    for (const Member& member : binding.block.members) {
      add(offered.arguments, names_of(member, binding.names));
    }
  }
  return offered;
}

template <class Item>
void check_items(std::span<const Pass> passes, const std::vector<Offered>& offered,
                 std::vector<Item> Pass::*items, std::string Item::*name, Names Offered::*valid,
                 std::string_view noun) {
  const auto taken = [&](const Item& item) {
    const auto same = [&](const Item& other) {
      return other.*name == item.*name && other.where.line == item.where.line;
    };
    for (std::size_t index = 0; index < passes.size(); ++index) {
      if (contains(offered[index].*valid, item.*name) &&
          std::ranges::any_of(passes[index].*items, same)) {
        return true;
      }
    }
    return false;
  };
  for (std::size_t index = 0; index < passes.size(); ++index) {
    for (const Item& item : passes[index].*items) {
      if (!taken(item)) {
        throw UserError(item.where,
                        fmt::format("{} has no {} '{}'{}", shader_name(passes[index]), noun,
                                    item.*name, suggestion(item.*name, offered[index].*valid)));
      }
    }
  }
}

}  // namespace

std::string shader_name(const Pass& pass) {
  return std::filesystem::path(pass.shader.path).filename().string();
}

Specialization specialize(const Interface& interface, const Pass& pass) {
  Specialization values;
  for (const SpecializationConstant& constant : interface.constants) {
    const ConstantValue* given =
        only_match(pass.constants, &ConstantValue::name, names_of(constant));
    values[constant.id] = given != nullptr
                              ? bits_of(given->value, constant.type, given->name, given->where)
                              : constant.default_bits;
  }
  return values;
}

const Bind* bind_for(const Binding& binding, const Pass& pass) {
  const Bind* given = only_match(pass.binds, &Bind::slot, names_of(binding));
  if (given == nullptr && binding.used &&
      (binding.kind != Binding::Kind::uniform || binding.is_array)) {
    throw UserError(pass.where,
                    fmt::format("`bind` has no tensor for binding {}{} of {}{}",
                                binding.set > 0 ? fmt::format("{}.", binding.set) : "",
                                binding.binding, shader_name(pass),
                                binding.names.empty() ? "" : " (" + binding.names.front() + ")"));
  }
  return given;
}

std::vector<std::byte> pack_block(const Block& block, std::span<const std::string> block_names,
                                  const Pass& pass, const AddressOf& address_of) {
  std::vector<std::byte> bytes(block.bytes);
  Names missing;
  for (const Member& member : block.members) {
    const Argument* given =
        only_match(pass.arguments, &Argument::name, names_of(member, block_names));
    if (given == nullptr) {
      missing.push_back(member.name);
      continue;
    }
    const std::vector<std::uint64_t> scalars = scalars_of(*given, member, address_of);
    for (std::size_t index = 0; index < scalars.size(); ++index) {
      std::memcpy(&bytes.at(member.offsets[index]), &scalars[index], member.type.bytes);
    }
  }
  if (!missing.empty()) {
    throw UserError(pass.where, fmt::format("`args` has no value for '{}', which {} needs",
                                            fmt::join(missing, "', '"), shader_name(pass)));
  }
  return bytes;
}

void check_names(std::span<const Pass> passes, std::span<const Interface* const> interfaces) {
  std::vector<Offered> offered(interfaces.size());
  std::ranges::transform(interfaces, offered.begin(),
                         [](const Interface* interface) { return offered_by(*interface); });
  check_items(passes, offered, &Pass::constants, &ConstantValue::name, &Offered::constants,
              "specialization constant");
  check_items(passes, offered, &Pass::arguments, &Argument::name, &Offered::arguments, "argument");
  check_items(passes, offered, &Pass::binds, &Bind::slot, &Offered::bindings, "binding");
}

}  // namespace vkbench
