#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/error.h"
#include "report/groups.h"
#include "report/tuning.h"
#include "result/values.h"

namespace vkbench {
namespace {

std::string identifier(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

// Safe in a comment too: a question mark could start a trigraph, and a star end the comment.
std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?' && c != '*';
    literal += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return literal + '"';
}

// A member of the struct, with its value in each entry. Its type is the narrowest that holds them.
class Member {
 public:
  enum class Kind : std::uint8_t { integer, real, text };

  explicit Member(std::string name, Kind kind = Kind::integer)
      : name_(identifier(std::move(name))), kind_(kind) {}

  void add(std::string_view text) {
    const std::string value(kind_ == Kind::text ? text
                            : text == "true"    ? "1"
                            : text == "false"   ? "0"
                                                : text);
    if (!value.empty() && !std::isfinite(parse_number(value).value_or(NAN))) {
      kind_ = Kind::text;
    } else if (value.find_first_of(".eE") != std::string::npos) {
      kind_ = std::max(kind_, Kind::real);
    }
    values_.push_back(value);
  }

  const std::string& name() const { return name_; }
  std::string declaration(std::string_view name) const {
    return fmt::format("{} {}", choose("long long", "double", "const char*"), name);
  }
  std::string literal(std::size_t entry, std::string_view if_absent = "0") const {
    const std::string& value = values_[entry];
    return value.empty()         ? std::string(if_absent)
           : kind_ == Kind::text ? string_literal(value)
                                 : value;
  }
  // Reals are compared as the f32 that a shader gets.
  std::string matches() const {
    return fmt::format(fmt::runtime(choose("c->{0} == {0}", "(float)c->{0} == (float){0}",
                                           "c->{0} && strcmp(c->{0}, {0}) == 0")),
                       name_);
  }
  std::string_view lowest() const { return choose("LLONG_MIN", "-DBL_MAX", ""); }

 private:
  std::string_view choose(std::string_view integer, std::string_view real,
                          std::string_view text) const {
    return kind_ == Kind::integer ? integer : kind_ == Kind::real ? real : text;
  }

  std::string name_;
  Kind kind_;
  std::vector<std::string> values_;
};

struct Entries {
  std::vector<Member> keys;     // The device, then the swept params.
  std::vector<Member> bounds;   // `above` and `up_to`, if there is an axis.
  std::vector<Member> choices;  // The kernel, then the tunables.
  std::size_t count = 0;
};

Entries entries_of(const std::vector<const DeviceTuning*>& tables) {
  const DeviceTuning& first = *tables.front();
  std::vector<std::pair<const DeviceTuning*, const TunedRange*>> ranges;
  std::vector<std::string> tunables;
  for (const DeviceTuning* table : tables) {
    if (table->axis != first.axis || table->keys != first.keys) {
      throw UserError("one header can't hold different sweeps of " + printable_line(first.op));
    }
    for (const TunedRange& range : table->ranges) {
      ranges.emplace_back(table, &range);
      add_names(tunables, range.tunables);
    }
  }
  Entries entries{.count = ranges.size()};
  const auto fill = [&](std::vector<Member>& members, Member member, const auto& value) {
    for (const auto& [table, range] : ranges) {
      member.add(value(*table, *range));
    }
    members.push_back(std::move(member));
  };
  fill(entries.keys, Member("device", Member::Kind::text),
       [](const auto& table, const auto&) { return table.device; });
  for (const std::string& key : first.keys) {
    fill(entries.keys, Member("param_" + key),
         [&](const auto&, const auto& range) { return value_of(range.when, key); });
  }
  if (!first.axis.empty()) {
    fill(entries.bounds, Member("up_to"),
         [](const auto&, const auto& range) { return range.sizes.back(); });
    fill(entries.bounds, Member("above"),
         [](const auto&, const auto& range) { return range.above; });
  }
  fill(entries.choices, Member("kernel", Member::Kind::text),
       [](const auto&, const auto& range) { return range.kernel; });
  for (const std::string& name : tunables) {
    fill(entries.choices, Member("tune_" + name),
         [&](const auto&, const auto& range) { return value_of(range.tunables, name); });
  }
  return entries;
}

constexpr std::string_view kOperation = R"(
#ifndef {prefix}_tuning_h
#define {prefix}_tuning_h

/* A tunable that the kernel lacks is 0. */
typedef struct {{
{members}}} {prefix}_choice;

{measured}static const {prefix}_choice {prefix}_choices[] = {{
{entries}}};

/* `device` is VkPhysicalDeviceProperties::deviceName. NULL where the table has no answer. */
static inline const {prefix}_choice* {prefix}_lookup(
    {arguments}) {{
  const {prefix}_choice* c;
  for (c = {prefix}_choices; c->kernel; ++c) {{
    if ({conditions}) {{
      return c;
    }}
  }}
  return NULL;
}}

#endif
)";

std::string operation_source(const std::vector<const DeviceTuning*>& tables) {
  const Entries entries = entries_of(tables);
  std::string members;
  std::vector<std::vector<std::string>> rows(entries.count + 1);  // The last, all 0, ends the list.
  for (const auto* list : {&entries.keys, &entries.bounds, &entries.choices}) {
    for (const Member& member : *list) {
      members += fmt::format("  {};\n", member.declaration(member.name()));
      for (std::size_t i = 0; i < entries.count; ++i) {
        rows[i].push_back(member.literal(i, list == &entries.bounds ? member.lowest() : "0"));
      }
      rows.back().emplace_back("0");
    }
  }
  std::string lines;
  for (const auto& row : rows) {
    lines += fmt::format("  {{{}}},\n", fmt::join(row, ", "));
  }
  std::vector<std::string> arguments;
  std::vector<std::string> conditions;
  for (const Member& key : entries.keys) {
    arguments.push_back(key.declaration(key.name()));
    conditions.push_back(key.matches());
  }
  if (!entries.bounds.empty()) {
    const std::string axis = identifier("param_" + tables.front()->axis);
    arguments.push_back(entries.bounds.front().declaration(axis));
    conditions.push_back(fmt::format("c->above < {0} && {0} <= c->up_to", axis));
  }
  std::string measured;
  for (const DeviceTuning* table : tables) {
    measured +=
        fmt::format("/* Measured on {}, driver {}, with {}. */\n", string_literal(table->device),
                    string_literal(table->driver), string_literal(describe(table->fixed)));
  }
  return fmt::format(kOperation, fmt::arg("prefix", identifier("vkbench_" + tables.front()->op)),
                     fmt::arg("members", members), fmt::arg("measured", measured),
                     fmt::arg("entries", lines), fmt::arg("arguments", fmt::join(arguments, ", ")),
                     fmt::arg("conditions", fmt::join(conditions, " &&\n        ")));
}

}  // namespace

std::string tuning_header(const Tuning& tuning) {
  std::string source =
      "/* Written by vkbench. Only the sizes that were swept have been measured and validated: a\n"
      "   kernel with conditions on its size may be unfit for those between them. */\n"
      "#include <float.h>\n#include <limits.h>\n#include <stddef.h>\n#include <string.h>\n";
  for (const auto& tables : group_by(pointers_to<DeviceTuning>(tuning.tables),
                                     [](const DeviceTuning* table) { return table->op; })) {
    source += operation_source(tables);
  }
  return source;
}

}  // namespace vkbench
