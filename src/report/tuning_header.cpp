#include <fmt/ranges.h>

#include "base/error.h"
#include "report/c_source.h"
#include "report/groups.h"
#include "report/tuning.h"
#include "result/values.h"

namespace vkbench {
namespace {

using c_source::identifier;
using c_source::Member;
using c_source::string_literal;

struct Entries {
  std::vector<Member> keys;     // The device, then the swept params.
  std::vector<Member> bounds;   // `above` and `up_to`, if there is an axis.
  std::vector<Member> choices;  // The kernel, then the tunables.
  std::size_t count = 0;
  Member sizes;                          // Each that was measured, under the axis's name.
  std::vector<std::size_t> size_owners;  // The entry that each belongs to.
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
  Entries entries{.count = ranges.size(), .sizes = Member("param_" + first.axis)};
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    for (const std::string& size : ranges[i].second->sizes) {
      entries.sizes.add(size);
      entries.size_owners.push_back(i);
    }
  }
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
    fill(entries.bounds, Member("up_to", entries.sizes.kind()),
         [](const auto&, const auto& range) { return range.sizes.back(); });
    fill(entries.bounds, Member("above", entries.sizes.kind()),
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
{functions}
#endif
)";

constexpr std::string_view kFunction = R"(
/* {comment} */
static inline const {prefix}_choice* {prefix}_{name}(
    {arguments}) {{
  const {prefix}_choice* c;
  {loop} {{
    if ({conditions}) {{
      return c;
    }}
  }}
  return NULL;
}}
)";

constexpr std::string_view kSizes = R"(
/* The sizes at which each choice was validated and timed. */
static const struct {prefix}_size {{
  const {prefix}_choice* choice;
  {member};
}} {prefix}_sizes[] = {{
{entries}  {{0, 0}},
}};
)";

std::string functions_source(const Entries& entries, const std::string& prefix) {
  std::vector<std::string> arguments;
  std::vector<std::string> key_tests;
  for (const Member& key : entries.keys) {
    arguments.push_back(key.declaration());
    key_tests.push_back(key.matches("c"));
  }
  const auto function = [&](std::string_view name, std::string_view comment, std::string_view loop,
                            const std::vector<std::string>& size_tests) {
    std::vector<std::string> tests = key_tests;
    tests.insert(tests.end(), size_tests.begin(), size_tests.end());
    return fmt::format(kFunction, fmt::arg("prefix", prefix), fmt::arg("name", name),
                       fmt::arg("comment", comment), fmt::arg("loop", loop),
                       fmt::arg("arguments", fmt::join(arguments, ", ")),
                       fmt::arg("conditions", fmt::join(tests, " &&\n        ")));
  };
  constexpr std::string_view kMeasured =
      "The choice for exactly these arguments, or NULL if they were not measured.\n"
      "   `device` is VkPhysicalDeviceProperties::deviceName.";
  const std::string over_choices = fmt::format("for (c = {}_choices; c->kernel; ++c)", prefix);
  if (entries.bounds.empty()) {
    return function("lookup", kMeasured, over_choices, {});
  }

  const Member& sizes = entries.sizes;
  arguments.push_back(sizes.declaration());
  std::string lines;
  for (std::size_t i = 0; i < entries.size_owners.size(); ++i) {
    lines += fmt::format("  {{{}_choices + {}, {}}},\n", prefix, entries.size_owners[i],
                         sizes.literal(i));
  }
  const std::string over_sizes = fmt::format(
      "const struct {0}_size* s;\n  for (s = {0}_sizes; (c = s->choice) != NULL; ++s)", prefix);
  return fmt::format(kSizes, fmt::arg("prefix", prefix), fmt::arg("member", sizes.declaration()),
                     fmt::arg("entries", lines)) +
         function("lookup", kMeasured, over_sizes, {sizes.matches("s")}) +
         function("guess_unvalidated",
                  "The choice of the range that holds this size, or NULL. Between the measured\n"
                  "   sizes it never ran and may not be valid: test the kernel's conditions first.",
                  over_choices, {fmt::format("c->above < {0} && {0} <= c->up_to", sizes.name())});
}

std::string operation_source(const std::vector<const DeviceTuning*>& tables) {
  const Entries entries = entries_of(tables);
  std::string members;
  std::vector<std::vector<std::string>> rows(entries.count + 1);  // The last, all 0, ends the list.
  for (const auto* list : {&entries.keys, &entries.bounds, &entries.choices}) {
    for (const Member& member : *list) {
      members += fmt::format("  {};\n", member.declaration());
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
  std::string measured;
  for (const DeviceTuning* table : tables) {
    measured += fmt::format(
        "/* Measured on {}, driver {}{}{}. */\n", string_literal(table->device),
        string_literal(table->driver),
        table->fixed.empty() ? "" : ", only with " + string_literal(describe(table->fixed)),
        table->tolerance_override
            ? fmt::format(", under --tolerance {:g}", *table->tolerance_override)
            : "");
  }
  const std::string prefix = identifier("vkbench_" + tables.front()->op);
  return fmt::format(kOperation, fmt::arg("prefix", prefix), fmt::arg("members", members),
                     fmt::arg("measured", measured), fmt::arg("entries", lines),
                     fmt::arg("functions", functions_source(entries, prefix)));
}

}  // namespace

std::string tuning_header(const Tuning& tuning) {
  std::string source =
      "/* Written by vkbench. */\n"
      "#include <float.h>\n#include <limits.h>\n#include <stddef.h>\n#include <string.h>\n";
  for (const auto& tables : group_by(pointers_to<DeviceTuning>(tuning.tables),
                                     [](const DeviceTuning* table) { return table->op; })) {
    source += operation_source(tables);
  }
  return source;
}

}  // namespace vkbench
