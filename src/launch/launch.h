#pragma once

#include <array>
#include <variant>

#include "base/error.h"
#include "launch/shader_source.h"
#include "launch/tensor.h"
#include "numerics/value.h"

namespace vkbench {

// `address(x)`, or `address(x) + BYTES`.
struct Address {
  std::string tensor;
  std::int64_t offset = 0;
};

// A member of a push-constant block or uniform buffer. Nested ones are named as the shader would
// name them ("view.size", "taps[1].weight"); a vector, matrix or array is a flat list.
struct Argument {
  std::string name;
  std::vector<std::variant<Value, Address>> values;
  Location where;
};

struct ConstantValue {
  std::string name;  // Or an id, in digits.
  Value value;
  Location where;
};

// A tensor or a scratch buffer, as one descriptor sees it.
struct BoundTensor {
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;     // 0 for all of it.
  std::uint32_t channels = 0;  // Of a texel buffer that declares none; 0 leaves it to the shader.
};

struct Bind {
  std::string slot;                  // A buffer's name, "BINDING" in set 0, or "SET.BINDING".
  std::vector<BoundTensor> tensors;  // Several fill an array of descriptors.
  Location where;
};

struct Pass {
  Location where;
  ShaderSource shader;
  bool robust = false;
  std::vector<ConstantValue> constants;
  std::vector<Argument> arguments;
  std::vector<Bind> binds;
  std::array<std::int64_t, 3> groups{1, 1, 1};
  std::optional<Address> indirect;  // Where the device finds the counts, in place of `groups`.
  std::optional<std::int64_t> subgroup_size;
};

// All that it takes to run one variant on one problem.
struct Launch {
  std::vector<Pass> passes;
  std::vector<Tensor> scratch;
  // Each is an output or a scratch buffer, and the input that it starts as.
  std::vector<std::pair<std::string, std::string>> in_place;
  double tolerance_ulps = 0;  // Where the kernel has no tolerance statements.
  std::optional<double> max_nmse;
};

}  // namespace vkbench
