#include "spec/formats.h"

#include <fmt/format.h>

#include <mutex>

#include "base/files.h"
#include "base/text.h"
#include "spec/catalog.h"
#include "spec/limits.h"
#include "spec/names.h"
#include "spec/statements.h"
#include "spec/yaml.h"

namespace vkbench::spec {
namespace {

Tree read_format_file(const std::string& name) {
  const std::filesystem::path path = formats_folder() / (name + ".yaml");
  Tree document = parse_yaml(read_file(path, kMaxFileBytes), path.string());
  document.key = name;
  return document;
}

Program read_direction(const Tree& statements, const Names& names, const std::string& from,
                       const std::string& to) {
  Program program = read_statements(statements, names);
  check_names(program, {names.all(), {from, to}});
  if (!contains(program.assigned(), to) || contains(program.assigned(), from)) {
    throw UserError(statements.where, fmt::format("'{}' must assign {}[b, i] from {}[b, i]",
                                                  statements.key, to, from));
  }
  return program;
}

std::shared_ptr<const BlockFormat> read_format(const Tree& entry) {
  static const Tree shared = read_format_file("_fields");
  entry.check_keys({"about", "elements", "bytes", "let", "functions", "decode", "encode"});
  const auto definitions = std::make_shared<Definitions>();
  define_functions(shared.section("functions"), *definitions);
  define_functions(entry.section("functions"), *definitions);
  const auto size = [&](const std::string& key) {
    const Expression given = Names().expression(entry.at(key));
    const std::int64_t count = integer_at_least(1, "'" + key + "'", given, {});
    if (count > kMaxBlockLength) {
      throw UserError(given.where(),
                      fmt::format("a block is limited to {} {}", kMaxBlockLength, key));
    }
    return count;
  };
  BlockFormat format{{entry.key, size("elements"), size("bytes")}};
  format.scope = {{"elements", format.type.elements}, {"bytes", format.type.bytes}};
  Names names(names_in(format.scope), definitions);
  apply_lets(names.lets(entry.section("let"), {"blocks", "byte", "value"}), {}, format.scope);
  names.add("blocks");
  format.decode = read_direction(entry.at("decode"), names, "byte", "value");
  format.encode = read_direction(entry.at("encode"), names, "value", "byte");
  return std::make_shared<const BlockFormat>(std::move(format));
}

// Each is read when it is first named.
std::shared_ptr<const BlockFormat> builtin_format(const std::string& name) {
  if (!contains(builtin_formats(), name)) {
    return nullptr;
  }
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const BlockFormat>> known;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const BlockFormat>& format = known[name];
  return format ? format : format = read_format(read_format_file(name));
}

}  // namespace

void define_functions(const Tree& functions, Definitions& definitions) {
  for (const Tree& entry : functions.entries()) {
    definitions.define(entry.key, entry.text(), entry.text_where());
  }
  definitions.check();
}

Formats::Formats(const Tree& own) {
  for (const Tree& entry : own.entries()) {
    Names::check_new(entry, {});
    own_[entry.key] = read_format(entry);
  }
}

std::shared_ptr<const BlockFormat> Formats::find(const std::string& name) const {
  const auto found = own_.find(name);
  return found != own_.end() ? found->second : builtin_format(lower_case(name));
}

std::vector<std::string> Formats::names() const {
  std::vector<std::string> all = keys_of(own_);
  all.insert(all.end(), builtin_formats().begin(), builtin_formats().end());
  return all;
}

}  // namespace vkbench::spec
