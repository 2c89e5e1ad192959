#include "result/row.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "result/values.h"

namespace vkbench {
namespace {

// No name or value that a report has kept holds a control character.
void append_key(std::string& key, const Fields& fields) {
  std::vector<const Fields::value_type*> sorted;
  sorted.reserve(fields.size());
  for (const auto& field : fields) {
    sorted.push_back(&field);
  }
  std::ranges::sort(sorted, [](const auto* a, const auto* b) { return a->first < b->first; });
  for (const auto* field : sorted) {
    key.append(1, '\t').append(field->first).append(1, '=').append(canonical_value(field->second));
  }
}

std::string named(const std::string& name, const Fields& fields) {
  return fields.empty() ? name : name + ' ' + describe(fields);
}

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 4> kNames{"ok", "wrong", "unsupported", "error"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::string problem_key_of(const Row& row) {
  std::string key = row.op;
  append_key(key, row.params);
  return key;
}

std::string variant_key_of(const Row& row) {
  std::string key = row.kernel;
  append_key(key, row.tunables);
  return key;
}

std::string key_of(const Row& row) { return problem_key_of(row) + '\n' + variant_key_of(row); }

std::string_view timed_input(const Row& row) {
  return row.inputs.empty() ? std::string_view() : row.inputs.front();
}

bool timed_on_same_data(const Row& a, const Row& b) {
  return timed_input(a) == timed_input(b) &&
         (a.data_hash == b.data_hash || a.data_hash.empty() || b.data_hash.empty());
}

std::string_view value_of(const Fields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Fields::value_type::first);
  return found == fields.end() ? std::string_view{} : found->second;
}

bool add_names(std::vector<std::string>& names, const Fields& fields) {
  const std::size_t before = names.size();
  for (const auto& [name, value] : fields) {
    if (!contains(names, name)) {
      names.push_back(name);
    }
  }
  return names.size() > before;
}

std::string describe(const Fields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) {
    text.append(text.empty() ? "" : " ").append(name).append(1, '=').append(value);
  }
  return text;
}

std::string describe_problem(const Row& row) { return named(row.op, row.params); }
std::string describe_variant(const Row& row) { return named(row.kernel, row.tunables); }

}  // namespace vkbench
