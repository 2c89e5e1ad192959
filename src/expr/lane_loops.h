#pragma once

#include "expr/lanes.h"
#include "numerics/vectorised.h"

namespace vkbench::tiles {

// One step's operands and result over a tile, with the vectorised loops that apply a function.
struct Lanes {
  Operand a;
  Operand b;
  double* out;
  std::size_t count;

  template <class Function>
  void unary(const Function& f) const {
    for_lanes(count, [f, x = a.values, to = out](std::size_t i) { to[i] = f(x[i]); });
  }

  template <class Function>
  void pairwise(const Function& f) const {
    for_lanes(count,
              [f, x = a.values, y = b.values, to = out](std::size_t i) { to[i] = f(x[i], y[i]); });
  }

  template <class Function>
  void binary(const Function& f) const {
    if (b.uniform) {
      unary([f, y = *b.values](double x) { return f(x, y); });
    } else if (a.uniform) {
      Lanes{b, a, out, count}.unary([f, x = *a.values](double y) { return f(x, y); });
    } else {
      pairwise(f);
    }
  }
};

}  // namespace vkbench::tiles
