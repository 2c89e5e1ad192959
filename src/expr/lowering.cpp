#include "expr/lowering.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "base/text.h"
#include "expr/accumulator.h"
#include "expr/elements.h"
#include "expr/scalar.h"
#include "expr/terms.h"
#include "numerics/formats.h"

namespace vkbench::tiles {
namespace {

class Lowering {
 public:
  Lowering(const Statement& statement, const Environment& environment, Graph& graph)
      : statement_(statement), environment_(environment), graph_(graph) {
    const Shape strides = row_major_strides(graph.shape);
    for (std::size_t i = 0; i < graph.shape.size(); ++i) {
      indices_.push_back(
          {statement.indices[i].name, graph.add_axis({graph.shape[i], 0, false, strides[i]})});
    }
  }

  Term lower(const Node& node) {
    Terms terms(graph_, where(node));
    if (node.op == Op::literal) {
      return Terms::constant(node.value);
    }
    if (node.op == Op::name) {
      return name(node);
    }
    if (family_of(node.op) == Family::device) {
      require_scalar(node, statement_.where.file);
      return Terms::constant(evaluate_scalar(node, environment_.scalars, statement_.where.file));
    }
    if (family_of(node.op) == Family::reduction) {
      return node.op == Op::argmax_over || node.op == Op::argmin_over
                 ? place_of_extreme(node, terms)
                 : reduction(node, terms);
    }
    std::vector<Term> operands;
    operands.reserve(node.operands.size());
    for (const NodePtr& operand : node.operands) {
      operands.push_back(lower(*operand));
    }
    return node.op == Op::element ? element(node, operands) : operation(node, operands, terms);
  }

 private:
  struct NamedAxis {
    std::string name;
    std::size_t axis;
    std::int64_t first_random_call =
        0;  // Earlier ones are arguments of the function that it is in.
  };

  Location where(const Node& node) const { return {statement_.where.file, node.line}; }

  Term operation(const Node& node, const std::vector<Term>& operands, Terms& terms) {
    switch (node.op) {
      case Op::select:
        return terms.select(operands[0], operands[1], operands[2]);
      case Op::logical_and:
        return terms.select(operands[0], operands[1], operands[0]);
      case Op::logical_or:
        return terms.select(operands[0], operands[0], operands[1]);
      case Op::uniform:
      case Op::normal:
        return random(node, operands[0], operands[1], terms);
      default:
        break;
    }
    if (operands.size() == 1) {
      return node.op == Op::ulp
                 ? terms.binary(Op::ulp, operands[0], Terms::constant(ulp_type(node)))
                 : terms.unary(node.op, operands[0]);
    }
    Term result = operands[0];
    for (const Term& next : std::span(operands).subspan(1)) {
      result = terms.binary(node.op, result, next);
    }
    return result;
  }

  // A temporary has no type of its own, so it takes the one that all the targets share.
  DType ulp_type(const Node& node) const {
    const Targets& targets = environment_.targets;
    if (const auto target = targets.find(statement_.target); target != targets.end()) {
      return target->second.ulp_type;
    }
    const auto differ = [](const auto& a, const auto& b) {
      return a.second.ulp_type != b.second.ulp_type;
    };
    if (targets.empty() || std::ranges::adjacent_find(targets, differ) != targets.end()) {
      throw UserError(where(node), "ulp needs a type here, as in ulp(v, f32)");
    }
    return targets.begin()->second.ulp_type;
  }

  Term index(std::size_t axis) {
    const auto last = static_cast<double>(std::max<std::int64_t>(graph_.axes[axis].extent - 1, 0));
    return {graph_.add({.kind = Kind::position, .strides = {{axis, 1}}}), kNoStep,
            Interval{0, last}};
  }

  Term name(const Node& node) {
    const auto inner = std::find_if(indices_.rbegin(), indices_.rend(),
                                    [&](const NamedAxis& each) { return each.name == node.name; });
    if (inner != indices_.rend() && !node.is_from_function) {
      Term term = index(inner->axis);
      term.reads_data = graph_.axes[inner->axis].bound_is_data;
      return term;
    }
    if (const auto scalar = environment_.scalars.find(node.name);
        scalar != environment_.scalars.end()) {
      return Terms::constant(scalar->second);
    }
    const bool is_tensor =
        environment_.tensors.contains(node.name) || environment_.targets.contains(node.name);
    return node.fallback && !is_tensor ? Terms::constant(*node.fallback) : element(node, {});
  }

  const Array* tensor(const Node& node) const {
    if (const auto found = environment_.tensors.find(node.name);
        found != environment_.tensors.end()) {
      return found->second;
    }
    if (const auto target = environment_.targets.find(node.name);
        target != environment_.targets.end() && !target->second.view) {
      return nullptr;
    }
    if (environment_.targets.contains(node.name) || node.name == statement_.target) {
      throw UserError(where(node), fmt::format("'{}' is read before it is assigned", node.name));
    }
    if (environment_.scalars.contains(node.name)) {
      throw UserError(where(node), fmt::format("'{}' is a scalar, and takes no index", node.name));
    }
    std::vector<std::string> known = keys_of(environment_.tensors);
    if (node.op == Op::element) {
      throw UserError(where(node), fmt::format("unknown tensor '{}'{}", node.name,
                                               suggestion(node.name, known)));
    }
    std::ranges::transform(indices_, std::inserter(known, known.begin()), &NamedAxis::name);
    std::ranges::copy(keys_of(environment_.scalars), std::back_inserter(known));
    fail_unknown_name(node.name, known, where(node));
  }

  Term element(const Node& node, const std::vector<Term>& indices) {
    const Array* array = tensor(node);
    return array != nullptr ? read_element(graph_, node.name, *array, indices, where(node))
                            : Terms::constant(0.0);
  }

  Term reduction(const Node& node, Terms& terms) {
    return reduce(node, node.op, terms, [](const Term& body, const Term&) { return body; });
  }

  // The first place where the body is its largest or least, or NaN; -1 for an empty range.
  Term place_of_extreme(const Node& node, Terms& terms) {
    ++depth_;  // It is computed from inside the search, so the two can't share an axis.
    const Term extreme = reduce(node, node.op == Op::argmax_over ? Op::max_over : Op::min_over,
                                terms, [](const Term& body, const Term&) { return body; });
    --depth_;
    const Term none = Terms::constant(kInfinity);
    const Term first = reduce(node, Op::min_over, terms, [&](const Term& body, const Term& place) {
      const Term found = terms.select(terms.unary(Op::isnan, body), Terms::constant(true),
                                      terms.binary(Op::equal, body, extreme));
      return terms.select(found, place, none);
    });
    Term result = terms.select(terms.unary(Op::isinf, first), Terms::constant(-1.0), first);
    result.integer = {-1, 0x1p52};
    return result;
  }

  // `op` over the node's range, of what `term_of` makes of its body and its index.
  Term reduce(const Node& node, Op op, Terms& terms,
              const std::function<Term(const Term&, const Term&)>& term_of) {
    const Term bound =
        terms.to_integer(lower(*node.operands[0]), fmt::format("the bound of '{}'", node.name));
    const double extent = std::clamp(bound.integer->high, 0.0, 0x1p52);
    const std::size_t axis =
        graph_.add_axis({static_cast<std::int64_t>(extent), ++depth_, bound.reads_data});
    indices_.push_back({node.name, axis, std::get<std::int64_t>(node.value)});
    Term body = term_of(lower(*node.operands[1]), index(axis));
    indices_.pop_back();
    --depth_;

    const bool sums = op == Op::sum_over;
    Term result{.reads_data = body.reads_data};
    if (body.integer && (sums || bound.integer->low > 0)) {
      const Interval bounds =
          sums ? result_interval(Op::multiply, *body.integer, {0, extent}) : *body.integer;
      result.integer = bounds.is_small() ? std::optional(bounds) : std::nullopt;
    }
    if (!bound.constant) {
      body = terms.select(terms.binary(Op::less, index(axis), bound), body,
                          Terms::constant(neutral_of(op)));
    }
    const StepId last = terms.real_step(bound);
    result.step = graph_.reduce(op, axis, terms.real_step(body), last);
    terms.inherit(result, bound);
    if (body.fault != kNoStep) {
      const StepId any = graph_.reduce(Op::max_over, axis, body.fault, last);
      result.fault = graph_.either(result.fault, any);
    }
    return result;
  }

  Term random(const Node& node, const Term& first, const Term& second, Terms& terms) {
    // Row-major over the statement's indices, with those of reductions outside them.
    Step position{.kind = Kind::position};
    const Shape strides = row_major_strides(graph_.shape);
    auto stride = static_cast<double>(element_count(graph_.shape));
    for (const NamedAxis& each : indices_) {
      if (std::get<std::int64_t>(node.value) < each.first_random_call) {
        continue;
      }
      const bool own = each.axis < strides.size();
      position.strides[each.axis] =
          own ? strides[each.axis] : static_cast<std::int64_t>(std::min(stride, 0x1p45));
      stride *=
          own ? 1
              : static_cast<double>(std::min<std::int64_t>(graph_.axes[each.axis].extent, 1 << 24));
    }
    const auto fraction = [&](std::uint64_t which) {
      return Term{
          graph_.add(
              {.kind = Kind::random,
               .operands = {graph_.add(position), kNoStep, kNoStep},
               .bits = 2 * static_cast<std::uint64_t>(std::get<std::int64_t>(node.value)) + which}),
          kNoStep, std::nullopt, false, true};
    };
    const auto times = [&](const Term& a, double b) {
      return terms.binary(Op::multiply, a, Terms::constant(b));
    };
    if (node.op == Op::uniform) {
      const Term width = terms.binary(Op::subtract, second, first);
      return terms.binary(Op::add, first, terms.binary(Op::multiply, fraction(0), width));
    }
    // Box and Muller's transform.
    const Term above_zero = terms.binary(Op::subtract, Terms::constant(1.0), fraction(0));
    const Term radius = terms.unary(Op::sqrt, times(terms.unary(Op::log, above_zero), -2));
    const Term unit = terms.binary(Op::multiply, radius,
                                   terms.unary(Op::cos, times(fraction(1), std::numbers::pi)));
    return terms.binary(Op::add, first, terms.binary(Op::multiply, unit, second));
  }

  const Statement& statement_;
  const Environment& environment_;
  Graph& graph_;
  std::vector<NamedAxis> indices_;
  std::size_t depth_ = 0;  // Of the reductions around the node in hand.
};

}  // namespace

Graph lower(const Statement& statement, const Shape& shape, const Environment& environment,
            std::optional<DType> stored_as) {
  Graph graph(statement.where);
  graph.target = statement.target;
  graph.shape = shape;
  Term value = Lowering(statement, environment, graph).lower(*statement.value);
  const bool reads_i64 = std::ranges::any_of(graph.steps, [](const Step& step) {
    return step.kind == Kind::load && is_wide_integer(step.type);
  });
  graph.type = stored_as.value_or(value.is_u64              ? DType::u64
                                  : value.wide && reads_i64 ? DType::i64
                                                            : DType::f64);
  graph.integer = value.integer;
  graph.reads_data = value.reads_data;
  Terms terms(graph, statement.where);
  if (is_wide_integer(graph.type)) {
    value = terms.binary(Op::cast, terms.require_exact(value), Terms::constant(graph.type));
  }
  graph.value = is_wide_integer(graph.type) ? terms.wide_step(value) : terms.real_step(value);
  graph.fault = value.fault;
  return graph;
}

}  // namespace vkbench::tiles
