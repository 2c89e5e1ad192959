#pragma once

#include <map>

#include "expr/syntax.h"

namespace vkbench {

// Gives the names in parsed trees their meaning: functions, constants and the device's features.
// One of these serves a whole program, whose random calls it numbers in order. Failures are
// UserErrors.
class Resolver {
 public:
  explicit Resolver(std::string file) : file_(std::move(file)) {}

  NodePtr resolve(const NodePtr& parsed);
  Statement resolve(Statement parsed);

 private:
  NodePtr call(Node node);
  const Operator& function_for(const Node& call) const;
  NodePtr reduction(const Node& call, Op op) const;

  std::string file_;
  // A chained comparison holds its middle twice, and both must draw the same random numbers.
  std::map<NodePtr, NodePtr> resolved_;
  std::int64_t random_calls_ = 0;
};

}  // namespace vkbench
