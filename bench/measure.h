#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "expr/evaluator.h"

namespace vkbench::bench {

// A tensor with memory of its own, filled by statements that assign `name`.
struct Filled {
  Filled(const std::string& name, DType type, const Shape& shape,
         const std::string& statements = "");
  Filled(const Filled&) = delete;

  std::vector<std::byte> memory;
  TensorView view;
};

// Times `run`, and reports the CPU time for each of `elements`.
void measure(benchmark::State& state, double elements, const std::function<void()>& run);

void register_reference_benchmarks();
void register_compare_benchmarks();

}  // namespace vkbench::bench
