#pragma once

#include "spec/pass_rule.h"

namespace vkbench::spec {

// A pass, or a list of them, that `where` may leave out and `for` may repeat.
struct PassList {
  struct Loop {
    std::string index;
    Expression count;
  };

  std::optional<Loop> loop;
  std::optional<Expression> condition;  // It sees the loop's index.
  std::optional<PassRule> pass;
  std::vector<PassList> items;
};

// `entry` has the keys of a pass, which are the defaults of any `passes` in it. `bytes` adds up
// what writing those out takes.
PassList read_passes(const Tree& entry, Names names, const PassContext& context,
                     std::size_t& bytes);

std::vector<Pass> make_passes(const PassList& list, const Scope& scope);

}  // namespace vkbench::spec
