#include "expr/hoisting.h"

#include <fmt/format.h>

#include <algorithm>

#include "expr/row_jobs.h"

namespace vkbench::tiles {
namespace {

// Below these, tiles do as well, and they compensate their sums.
constexpr std::int64_t kLeastSide = 8;
constexpr double kLeastTerms = 1 << 20;
// The most elements of an array that is made only for speed, and that may have to be whole.
constexpr double kMostHeld = 1 << 28;

class Hoister {
 public:
  Hoister(const Statement& statement, const Shape& shape, Workload& workload)
      : statement_(statement),
        workload_(workload),
        own_axes_(only(std::min<std::size_t>(shape.size(), 63)) - 1) {
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      indices_.push_back({statement.indices[axis].name, shape[axis]});
    }
  }

  NodePtr rewrite(const NodePtr& written) {
    Node node = *written;
    Bound bound;
    for (std::size_t at = 0; at < node.operands.size(); ++at) {
      const bool is_body = at == 1 && binds_index(node.op);
      if (is_body) {
        bound = bound_of(node.operands[0]);
        indices_.push_back({node.name, bound.most.value_or(1), !bound.most});
      }
      node.operands[at] = rewrite(node.operands[at]);
      if (is_body) {
        indices_.pop_back();
      }
    }
    NodePtr hoisted;
    if (binds_index(node.op)) {
      indices_.push_back({node.name, bound.most.value_or(1), !bound.most});
      hoisted = family_of(node.op) == Family::sorting ? sorted(node, bound)
                : !bound.most                         ? nullptr
                : bound.axes != 0                     ? running_total(node, bound)
                                                      : matrix_product(node);
      indices_.pop_back();
    }
    return hoisted ? hoisted : node.operands == written->operands ? written : make(std::move(node));
  }

 private:
  // An index that is in sight. In what follows, the last is that of the reduction in hand.
  struct InSight {
    std::string name;
    std::int64_t extent = 0;
    bool is_open = false;  // Its bound is data, so no array can have an axis for it.
  };
  struct Bound {
    std::optional<std::int64_t> most;
    AxisSet axes = 0;
  };
  // What an expression's value takes.
  struct Needs {
    AxisSet axes = 0;
    bool has_open_index = false;
    bool draws = false;
    bool may_fail = false;

    // Whether it can be computed for every index ahead of time, even where `select` would skip it.
    bool can_move() const { return !has_open_index && !draws && !may_fail; }
  };
  using Order = std::vector<std::size_t>;

  NodePtr make(Node node) const { return make_node(std::move(node), statement_.where.file); }
  NodePtr literal(std::int64_t value) const { return make({.value = value}); }
  std::size_t last() const { return indices_.size() - 1; }

  bool is_hidden(std::size_t axis) const {
    return std::ranges::count(std::span(indices_).subspan(axis + 1), indices_[axis].name,
                              &InSight::name) > 0;
  }

  // Over the indices in this order. One that isn't in `axes` keeps an axis of one element.
  Graph lower(const NodePtr& value, const Order& order, AxisSet axes,
              std::optional<DType> stored_as = {}) const {
    Statement statement{statement_.target, {}, value, statement_.where};
    Shape shape;
    for (const std::size_t axis : order) {
      statement.indices.push_back({is_hidden(axis) ? "" : indices_[axis].name});
      shape.push_back(contains(axes, axis) ? indices_[axis].extent : 1);
    }
    return workload_.lower(statement, shape, stored_as);
  }

  Order in_order(AxisSet left_out = 0) const {
    Order order;
    for (std::size_t axis = 0; axis < indices_.size(); ++axis) {
      if (!contains(left_out, axis)) {
        order.push_back(axis);
      }
    }
    return order;
  }

  Needs needs_of(const Graph& graph) const {
    Needs needs{.axes = graph.steps[graph.value].axes |
                        (graph.fault == kNoStep ? 0 : graph.steps[graph.fault].axes),
                .draws = std::ranges::count(graph.steps, Kind::random, &Step::kind) > 0,
                .may_fail = graph.fault != kNoStep};
    for (std::size_t axis = 0; axis < indices_.size(); ++axis) {
      needs.has_open_index |= indices_[axis].is_open && contains(needs.axes, axis);
    }
    return needs;
  }
  Needs needs_of(const NodePtr& value) const {
    return needs_of(lower(value, in_order(), ~AxisSet{0}));
  }

  Bound bound_of(const NodePtr& bound) const {
    const Graph graph = lower(bound, in_order(), ~AxisSet{0});
    const Step& step = graph.steps[graph.value];
    const double most = graph.integer                 ? graph.integer->high
                        : step.kind == Kind::constant ? std::bit_cast<double>(step.bits)
                                                      : 0.5;
    const Needs needs = needs_of(graph);
    const bool is_known = needs.can_move() && !graph.reads_data && most == std::trunc(most) &&
                          most * size_along(~AxisSet{0}) < 0x1p52;
    return {is_known ? std::optional(static_cast<std::int64_t>(std::max(most, 0.0))) : std::nullopt,
            needs.axes};
  }

  double size_along(AxisSet axes) const {
    double size = 1;
    for (std::size_t axis = 0; axis < indices_.size(); ++axis) {
      size *= contains(axes, axis) ? static_cast<double>(indices_[axis].extent) : 1;
    }
    return size;
  }

  const Array& add_operand(Graph graph) {
    Array& array = workload_.add_temporary(statement_.target, graph.type, graph.shape);
    workload_.add_statement(std::move(graph), array).is_optional = true;
    return array;
  }

  // Gives the element of the job's target at these indices, and then `more`.
  NodePtr add_result(Job job, const Node& node, const Order& order, AxisSet axes,
                     const NodePtr& more = {}) {
    Node element{.op = Op::element,
                 .name = fmt::format("{} ({})", spelling_of(node.op), workload_.jobs.size()),
                 .line = node.line};
    for (const std::size_t axis : order) {
      element.operands.push_back(
          contains(axes, axis) ? make({.op = Op::name, .name = indices_[axis].name}) : literal(0));
    }
    if (more) {
      element.operands.push_back(more);
    }
    workload_.tensors[element.name] = job.target;
    job.where = statement_.where;
    job.is_optional = true;
    workload_.add(std::move(job));
    return make(std::move(element));
  }

  NodePtr sorted(const Node& node, const Bound& bound) {
    const Needs needs = needs_of(node.operands[1]);
    if (!bound.most || bound.axes != 0 || needs.has_open_index || needs.draws) {
      throw UserError(
          {statement_.where.file, node.line},
          fmt::format(
              "{} needs {}", spelling_of(node.op),
              needs.draws
                  ? "its random numbers in a temporary"
                  : "a range of one length; pad the keys with select(k < count, key, inf)"));
    }
    const Array& keys = add_operand(lower(node.operands[1], in_order(), needs.axes | only(last())));
    const bool gives_places = node.op == Op::argsort_over;
    Array& result = workload_.add_temporary(statement_.target,
                                            gives_places ? DType::f64 : keys.type, keys.shape);
    if (gives_places) {
      result.integers = {0, static_cast<double>(std::max<std::int64_t>(*bound.most - 1, 0))};
    }
    return add_result(sorting_job(node.op, keys, result), node, in_order(only(last())), needs.axes,
                      node.operands[2]);
  }

  // Where the bound moves along an index and the terms don't, one pass gives every result.
  NodePtr running_total(const Node& node, const Bound& bound) {
    if (node.op == Op::argmax_over || node.op == Op::argmin_over) {
      return nullptr;
    }
    const Needs needs = needs_of(node.operands[1]);
    const AxisSet axes = needs.axes | only(last());
    if (!needs.can_move() || size_along(bound.axes & ~axes) < kLeastSide ||
        size_along(axes) > std::max(kMostHeld, 2 * size_along(own_axes_))) {
      return nullptr;
    }
    const Array& terms = add_operand(lower(node.operands[1], in_order(), axes, DType::f64));
    Shape shape = terms.shape;
    ++shape.back();
    Array& totals = workload_.add_temporary(statement_.target, DType::f64, shape);
    return add_result(running_total_job(node.op, terms, totals), node, in_order(only(last())), axes,
                      make({Op::max, {node.operands[0], literal(0)}}));
  }

  struct Factor {
    NodePtr node;
    bool divides = false;
    AxisSet axes = 0;
  };

  void find_factors(const NodePtr& node, bool divides, std::vector<Factor>& factors) const {
    if (node->op == Op::abs) {  // As in a tolerance's sum of |a b|.
      const std::size_t first = factors.size();
      find_factors(node->operands[0], divides, factors);
      for (Factor& factor : std::span(factors).subspan(first)) {
        factor.node = make({Op::abs, {factor.node}});
      }
    } else if (!divides && (node->op == Op::multiply || node->op == Op::divide)) {
      find_factors(node->operands[0], false, factors);
      find_factors(node->operands[1], node->op == Op::divide, factors);
    } else {
      factors.push_back({node, divides});
    }
  }

  // The two largest axes that no factor has both of.
  std::optional<std::pair<std::size_t, std::size_t>> sides_of(const std::vector<Factor>& factors,
                                                              AxisSet used) const {
    std::optional<std::pair<std::size_t, std::size_t>> best;
    for (std::size_t m = 0; m < last(); ++m) {
      for (std::size_t n = m + 1; n < last(); ++n) {
        const AxisSet both = only(m) | only(n);
        if ((used & both) == both &&
            std::min(indices_[m].extent, indices_[n].extent) >= kLeastSide &&
            std::ranges::none_of(
                factors, [&](const Factor& factor) { return (factor.axes & both) == both; }) &&
            (!best || size_along(both) >= size_along(only(best->first) | only(best->second)))) {
          best = {m, n};
        }
      }
    }
    return best;
  }

  NodePtr matrix_product(const Node& node) {
    std::vector<Factor> factors;
    find_factors(node.operands[1], false, factors);
    const std::int64_t length = indices_.back().extent;
    if (node.op != Op::sum_over || factors.size() < 2 || length < kLeastSide ||
        length > static_cast<std::int64_t>(kMostHeld) || size_along(~AxisSet{0}) < kLeastTerms ||
        last() < 2 || !needs_of(node.operands[1]).can_move()) {
      return nullptr;
    }
    AxisSet used = 0;
    for (Factor& factor : factors) {
      const Graph graph = lower(factor.node, in_order(), ~AxisSet{0});
      if (graph.type != DType::f64) {
        return nullptr;
      }
      used |= factor.axes = needs_of(graph).axes;
    }
    used &= ~only(last());
    const auto sides = sides_of(factors, used);
    if (!sides || ((used & ~own_axes_) != 0 && size_along(used) > kMostHeld)) {
      return nullptr;
    }
    struct Operand {
      std::size_t side;
      NodePtr value;
      AxisSet axes;
    };
    Operand a{sides->first, make({.value = 1.0}), only(last())};
    Operand b{sides->second, a.value, a.axes};
    for (const Factor& factor : factors) {
      Operand& operand = contains(factor.axes, b.side) ? b : a;
      operand.value = factor.divides ? make({Op::divide, {operand.value, factor.node}})
                                     : make({Op::multiply, {factor.node, operand.value}});
      operand.axes |= factor.axes;
    }
    // The larger goes first, since the schedule slices that one.
    if (size_along(b.axes) > size_along(a.axes)) {
      std::swap(a, b);
    }
    if (size_along(b.axes) > kMostHeld) {
      return nullptr;
    }
    Order order = in_order(only(a.side) | only(b.side) | only(last()));
    order.insert(order.end(), {a.side, b.side, last()});
    const Array& left = add_operand(lower(a.value, order, a.axes, DType::f64));
    const Array& right = add_operand(lower(b.value, order, b.axes, DType::f64));
    order.pop_back();
    Shape shape;
    for (const std::size_t axis : order) {
      shape.push_back(contains(used, axis) ? indices_[axis].extent : 1);
    }
    Array& product = workload_.add_temporary(statement_.target, DType::f64, shape);
    return add_result(matrix_product_job(left, right, product), node, order, used);
  }

  const Statement& statement_;
  Workload& workload_;
  AxisSet own_axes_;
  std::vector<InSight> indices_;
};

}  // namespace

Statement hoist(const Statement& statement, const Shape& shape, Workload& workload) {
  Statement rest = statement;
  rest.value = Hoister(statement, shape, workload).rewrite(statement.value);
  return rest;
}

}  // namespace vkbench::tiles
