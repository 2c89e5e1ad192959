#include "spec/pass_list.h"

#include <fmt/format.h>

#include "base/text.h"
#include "spec/limits.h"

namespace vkbench::spec {
namespace {

PassList::Loop read_loop(const Tree& written, const Names& names, const PassContext& context) {
  const std::string_view text = written.text();
  const std::size_t less = text.find('<');
  if (less == std::string_view::npos || text.substr(less).starts_with("<=")) {
    throw UserError(written.where, "'for' takes an index and a count, as in `for: step < 4`");
  }
  const Tree index{.key = std::string(trimmed(text.substr(0, less))), .where = written.where};
  Names::check_new(index, names.all());
  Names::check_new(index, context.buffers);
  return {index.key, names.expression(text.substr(less + 1), written.text_where())};
}

// `turns` counts those of every loop, so that empty ones can't run on either.
void add_passes(const PassList& list, Scope& scope, std::vector<Pass>& passes, std::size_t& turns) {
  const std::int64_t count =
      list.loop ? integer_at_least(0, "a count of passes", list.loop->count, scope) : 1;
  for (std::int64_t turn = 0; turn < count; ++turn) {
    if (list.loop) {
      scope[list.loop->index] = turn;
      if (++turns > 4 * kMaxPasses || passes.size() >= kMaxPasses) {
        throw UserError(list.loop->count.where(),
                        fmt::format("a kernel is limited to {} passes", kMaxPasses));
      }
    }
    if (list.condition && !holds(*list.condition, scope)) {
      continue;
    }
    if (list.pass) {
      passes.push_back(make_pass(*list.pass, scope));
    }
    for (const PassList& item : list.items) {
      add_passes(item, scope, passes, turns);
    }
  }
}

}  // namespace

PassList read_passes(const Tree& entry, Names names, const PassContext& context,
                     std::size_t& bytes) {
  PassList list;
  if (const auto loop = entry.find("for")) {
    names.add(list.loop.emplace(read_loop(*loop, names, context)).index);
  }
  list.condition = names.optional_expression(entry, "where");
  const std::optional<Tree> passes = entry.find("passes");
  if (!passes) {
    list.pass = read_pass(entry, names, context);
    return list;
  }
  std::vector<std::string> keys = shared_pass_keys();
  keys.emplace_back("where");
  const Tree defaults = entry.without("where").without("for").without("passes");
  for (const Tree& item : passes->items()) {
    item.check_keys(keys);
    check_expansion(bytes += defaults.expanded_bytes(), item.where);
    list.items.push_back(read_passes(merged(defaults, item), names, context, bytes));
  }
  if (list.items.empty()) {
    throw UserError(passes->where, "'passes' needs at least one pass");
  }
  return list;
}

std::vector<Pass> make_passes(const PassList& list, const Scope& scope) {
  std::vector<Pass> passes;
  Scope inner = scope;
  std::size_t turns = 0;
  add_passes(list, inner, passes, turns);
  return passes;
}

}  // namespace vkbench::spec
