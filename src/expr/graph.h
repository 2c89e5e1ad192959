#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "expr/array.h"
#include "expr/syntax.h"

// A tensor statement as steps on doubles, each distinct step once. A step knows the axes along
// which its value varies, and is only ever computed along those.
namespace vkbench::tiles {

using StepId = std::int32_t;
inline constexpr StepId kNoStep = -1;

using AxisSet = std::uint64_t;
constexpr AxisSet only(std::size_t axis) { return AxisSet{1} << axis; }
constexpr bool contains(AxisSet axes, std::size_t axis) { return (axes & only(axis)) != 0; }

// An index of the statement, or of all the reductions of one depth and extent.
struct Axis {
  std::int64_t extent = 0;  // The most that it can be, where a reduction's bound varies.
  std::size_t depth = 0;    // 0 for the statement's own.
  bool bound_is_data = false;
  // The widest stride at which it moves through a tensor.
  std::int64_t stride = 0;
};

// For each axis of an array that is read: the statement's own axis that is its plain index, if any.
using AxisMap = std::vector<std::optional<std::size_t>>;

enum class Kind : std::uint8_t {
  constant,
  position,  // bits + the sum of each index times its stride
  load,      // The element at that position, plus the first operand if there is one.
  random,    // The fraction for call number `bits`, at the position in the first operand.
  real,      // `op` on doubles. from_bits takes a wide integer, and to_bits gives one.
  // A wide integer is an int64 kept in the bits of a double.
  wide,
  wide_fails,
  widen,
  narrow,
  select,
  reduce,  // `op` over `axis` of the first operand, up to the largest value of the second.
  check,   // The first operand: 1 for a fault, which the other two describe.
  expand,  // The first operand, repeated along more axes.
};

struct Step {
  Kind kind = Kind::constant;
  Op op = Op::literal;
  std::array<StepId, 3> operands{kNoStep, kNoStep, kNoStep};
  DType type = DType::f64;
  std::uint64_t bits = 0;
  std::size_t axis = 0;
  std::map<std::size_t, std::int64_t> strides;
  const Array* array = nullptr;
  AxisMap read_at;
  AxisSet axes = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the generated comparison with 0.
  auto operator<=>(const Step&) const = default;
};

// Words a fault from the values of a check's last two operands.
using Describe = std::function<std::string(double, double)>;

class Graph {
 public:
  explicit Graph(Location statement) : where(std::move(statement)) {}

  // Gives the earlier step if there is an equal one. Operands come before their users.
  StepId add(Step step);
  std::size_t add_axis(const Axis& axis);

  StepId constant(double number);
  StepId real(Op op, StepId a, StepId b = kNoStep);
  StepId select(StepId condition, StepId a, StepId b);
  StepId reduce(Op op, std::size_t axis, StepId body, StepId bound);

  // Faults are values too, so that `select` discards those of the side that it doesn't choose.
  // kNoStep stands for one that can't happen. `subject` tells checks of the same values apart.
  StepId check(StepId fails, StepId a, StepId b, std::string_view subject, Describe describe);
  StepId either(StepId first, StepId other);

  Location where;
  std::vector<Axis> axes;
  std::vector<Step> steps;
  std::map<StepId, Describe> descriptions;

  // The statement's own indices are the first axes.
  std::string target;
  Shape shape;
  StepId value = kNoStep;
  StepId fault = kNoStep;
  DType type = DType::f64;          // What a temporary needs to hold the value.
  std::optional<Interval> integer;  // Of the value.
  bool reads_data = false;

 private:
  std::map<Step, StepId> known_;
};

}  // namespace vkbench::tiles
