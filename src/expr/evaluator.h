#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "expr/expression.h"
#include "numerics/random.h"
#include "numerics/tensor.h"

namespace vkbench {

// Where a statement that assigns a declared tensor puts it. Values are rounded to the view's type.
struct Target {
  std::optional<TensorView> view;  // None for an absent tensor, whose statement is skipped.
  DType ulp_type = DType::f32;     // What `ulp(v)` means in that statement.
  // With one, the view holds blocks as u8, and statements see their values.
  const BlockFormat* format = nullptr;
};
using Targets = std::map<std::string, Target>;

// A statement has no value for one of its elements, as where an index is out of range.
class ElementError : public UserError {
 public:
  ElementError(const Location& where, std::string why, std::string name, Shape index);

  std::string cause;
  std::string target;
  Shape element;
};

struct EvaluatorLimits {
  double work = 1e13;  // Operations on elements: about 140 matrix products of 4096^3.
  double slab_bytes = 1 << 24;
};

// Runs tensor statements in double precision, in blocks, on all cores. It takes all its programs
// before it runs any, so that it knows how long each temporary is needed.
class Evaluator {
 public:
  explicit Evaluator(Scope scalars, EvaluatorLimits limits = {});
  ~Evaluator();

  // Makes a tensor readable. With no view it is absent, and reads as 0 at any index.
  void bind(const std::string& name, const std::optional<TensorView>& view,
            const BlockFormat* format = nullptr);

  // A name assigned that isn't in `targets` is a temporary, and is visible to later programs.
  // A target becomes readable once assigned, unless its name is bound already: that is how a
  // tolerance for `y` reads the reference `y`.
  Evaluator& add(const Program& program, const Targets& targets, RandomKey key = {});

  // Runs what has been added. Only the temporary that is `kept` outlives this.
  void run();
  TensorView run_keeping(const std::string& kept);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace vkbench
