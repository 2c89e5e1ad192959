#pragma once

#include <map>

#include "expr/definitions.h"

namespace vkbench {

// Gives the names in parsed trees their meaning: functions, constants and the device's features.
// A spec's own functions are written out in place. One of these serves a whole program, whose
// random calls it numbers in order. Failures are UserErrors.
class Resolver {
 public:
  // `written_out` is how much of the limit on that has been spent.
  Resolver(std::string file, const Definitions& definitions, std::size_t written_out = 0)
      : file_(std::move(file)), definitions_(definitions), written_out_(written_out) {}

  NodePtr resolve(const NodePtr& parsed) { return resolve(parsed, text_); }
  Statement resolve(Statement parsed);

  std::size_t written_out() const { return written_out_; }
  // Of the text of the functions that have been called; 0 for none.
  std::uint64_t functions_hash() const { return functions_hash_; }

 private:
  // The text itself, or one call of a function.
  struct Frame {
    const Frame* caller = nullptr;
    std::string function;
    int line = 0;  // Of the outermost call, since the body may be in another file.
    std::int64_t first_random_call = 0;
    std::map<std::string, NodePtr> bound;  // The arguments, and the body's own indices.
    // A chained comparison holds its middle twice, and both must draw the same random numbers.
    std::map<NodePtr, NodePtr> resolved;
  };

  NodePtr resolve(const NodePtr& parsed, Frame& frame);
  NodePtr name(Node node, const Frame& frame) const;
  NodePtr call(Node node, Frame& frame);
  NodePtr write_out(const Node& call, const Definitions::Function& function, const Frame& caller);
  NodePtr reduction(const Node& call, Op op, std::size_t range, Frame& frame);
  const Operator& function_for(const Node& call) const;
  void check_count(const Node& call, std::size_t least, std::size_t most) const;

  std::string file_;
  const Definitions& definitions_;
  Frame text_;
  std::int64_t random_calls_ = 0;
  std::size_t written_out_;  // In nodes.
  std::size_t depth_ = 0;
  std::uint64_t functions_hash_ = 0;
};

}  // namespace vkbench
