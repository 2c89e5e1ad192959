#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "spec/problem.h"

namespace vkbench {

// A kernel with one value for each of its tunables. Small, since a sweep can have very many.
struct Variant {
  std::size_t kernel = 0;     // In Spec::kernels.
  std::vector<Value> values;  // In the order of Kernel::tunables.
};

// The variants whose `where` holds, in the spec's order. No kernel names means all of them.
std::vector<Variant> make_variants(const Spec& spec, const Problem& problem,
                                   const std::vector<Override>& overrides,
                                   const std::vector<std::string>& kernel_names);

std::vector<Setting> settings_of(const Spec& spec, const Variant& variant);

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

struct Bind {
  std::string slot;    // A buffer's name, "BINDING" in set 0, or "SET.BINDING".
  std::string tensor;  // Or a scratch buffer.
  Location where;
};

struct Pass {
  Location where;
  std::string shader;  // The path at which it was found.
  std::vector<std::string> include_directories;
  std::vector<std::pair<std::string, std::string>> defines;
  std::string entry = "main";
  std::optional<std::uint32_t> vulkan_minor;  // `target: vulkan1.N`.
  bool optimize = true;
  bool robust = false;
  // `float_controls: [rte, denorm_preserve, denorm_flush, nan_preserve]`, each with an optional
  // width ("rte16").
  std::vector<std::string> float_controls;
  std::vector<ConstantValue> constants;
  std::vector<Argument> arguments;
  std::vector<Bind> binds;
  std::array<std::int64_t, 3> groups{1, 1, 1};
  std::optional<std::int64_t> subgroup_size;
};

struct Scratch {
  std::string name;
  Layout layout;
  bool zeroed = false;
};

// All that it takes to run one variant on one problem.
struct Launch {
  std::vector<Pass> passes;
  std::vector<Scratch> scratch;
  std::vector<std::pair<std::string, std::string>>
      in_place;               // An output, and the input it starts as.
  double tolerance_ulps = 0;  // Where the kernel has no tolerance statements.
};

Launch make_launch(const Spec& spec, const Problem& problem, const Variant& variant);

}  // namespace vkbench
