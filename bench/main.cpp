// Times the host's share of a run, on one core: host_bench [BENCHMARK FLAGS] [avx2|baseline]

#include <tbb/global_control.h>

#include <algorithm>
#include <string_view>

#include "base/platform.h"
#include "measure.h"
#include "numerics/vectorised.h"

namespace vkbench::bench {

Filled::Filled(const std::string& name, DType type, const Shape& shape,
               const std::string& statements) {
  const std::size_t size = element_count(shape) * size_of(type);
  memory.reserve(size);
  prefer_huge_pages({memory.data(), size});
  memory.resize(size);
  view = {type, shape, memory};
  Evaluator({})
      .add(Program(statements, {}), {{name, {view}}}, {0, static_cast<std::uint64_t>(name[0])})
      .run();
}

void measure(benchmark::State& state, double elements, const std::function<void()>& run) {
  run();
  while (state.KeepRunning()) {
    run();
  }
  using benchmark::Counter;
  state.counters["per_element"] = {elements, Counter::kIsIterationInvariantRate | Counter::kInvert};
}

}  // namespace vkbench::bench

int main(int argc, char** argv) {
  using vkbench::InstructionSet;
  const tbb::global_control one_core(tbb::global_control::max_allowed_parallelism, 1);
  benchmark::Initialize(&argc, argv);
  if (const std::string_view last = argv[argc - 1]; last == "avx2" || last == "baseline") {
    vkbench::instruction_set =
        std::min(vkbench::widest_instruction_set(),
                 last == "avx2" ? InstructionSet::avx2 : InstructionSet::baseline);
    --argc;
  }
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  vkbench::bench::register_reference_benchmarks();
  vkbench::bench::register_compare_benchmarks();
  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks();
}
