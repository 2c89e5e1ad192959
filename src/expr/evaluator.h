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
};
using Targets = std::map<std::string, Target>;

// The most operations on elements that one program may need: about 50 matrix products of 4096^3.
inline constexpr double kMaxReferenceWork = 1e13;

// Runs tensor statements in double precision, in blocks, on all cores.
class Evaluator {
 public:
  explicit Evaluator(Scope scalars, double max_work = kMaxReferenceWork);
  ~Evaluator();

  // Makes a tensor readable. With no view it is absent, and reads as 0 at any index.
  void bind(const std::string& name, std::optional<TensorView> view);

  // A name assigned that isn't in `targets` is a temporary, and stays visible to later programs.
  // A target becomes readable once assigned, unless its name is bound already: that is how a
  // tolerance for `y` reads the reference `y`.
  void run(const Program& program, const Targets& targets, RandomKey key = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vkbench
