#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "result/row.h"

namespace vkbench {

using Rows = std::vector<const Row*>;

template <class Item>
std::vector<const Item*> pointers_to(std::span<const Item> items) {
  std::vector<const Item*> pointers;
  pointers.reserve(items.size());
  for (const Item& item : items) {
    pointers.push_back(&item);
  }
  return pointers;
}

// Items with the same key, in the order in which the keys first appear.
template <class Item, class Key>
std::vector<std::vector<Item>> group_by(const std::vector<Item>& items, Key key) {
  std::vector<std::vector<Item>> groups;
  std::unordered_map<std::string, std::size_t> index;
  for (const Item& item : items) {
    const auto [entry, is_new] = index.try_emplace(key(item), groups.size());
    if (is_new) {
      groups.emplace_back();
    }
    groups[entry->second].push_back(item);
  }
  return groups;
}

// Equal for rows whose times can be set side by side.
std::string conditions_of(const Row& row);
// A group for each operation, or each problem, under each set of conditions.
std::vector<Rows> group_by_op(const Rows& rows);
std::vector<Rows> group_by_problem(const Rows& rows);

// The `ok` rows that have a time, fastest first. Times on other data than the earliest of the
// spec's inputs don't compare with those, and are left out.
Rows ranked(const Rows& rows);
// Whether a ranked row's time can't be told from the best one's.
bool ties_with(const Row& row, const Row& best);

// Of all the rows together.
Coverage coverage_of(const Rows& rows);
std::size_t count_of(const Rows& rows, Status status);
// "40 ok, 2 wrong".
std::string describe_statuses(const Rows& rows);

}  // namespace vkbench
