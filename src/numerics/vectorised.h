#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

// Loops are written once as plain C++, compiled for each instruction set, and chosen at run time.
namespace vkbench {

enum class InstructionSet : std::uint8_t { baseline, avx2, avx512 };

InstructionSet widest_instruction_set();

// The widest, unless a test or a benchmark lowers it.
inline std::atomic<InstructionSet> instruction_set = widest_instruction_set();

namespace detail {

// Each takes a copy, so that the compiler can see that no store changes what the loop captured.
template <class Loop>
[[gnu::flatten]] auto run_baseline(const Loop& loop) {
  return Loop(loop)();
}

#ifdef __x86_64__
template <class Loop>
[[gnu::flatten, gnu::target("avx2,fma")]] auto run_avx2(const Loop& loop) {
  return Loop(loop)();
}

template <class Loop>
[[gnu::flatten, gnu::target("avx512f,avx512dq,avx512bw,avx512vl,fma")]] auto run_avx512(
    const Loop& loop) {
  return Loop(loop)();
}
#endif

}  // namespace detail

// `loop` should capture by value.
template <class Loop>
auto vectorised(const Loop& loop) {
#ifdef __x86_64__
  switch (instruction_set.load(std::memory_order_relaxed)) {
    case InstructionSet::avx512:
      return detail::run_avx512(loop);
    case InstructionSet::avx2:
      return detail::run_avx2(loop);
    case InstructionSet::baseline:
      break;
  }
#endif
  return detail::run_baseline(loop);
}

// A loop, inside `vectorised`, in which no lane reads what another writes.
template <class Lane>
[[gnu::always_inline]] inline void each_lane(std::size_t count, const Lane& lane) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (std::size_t i = 0; i < count; ++i) {
    lane(i);
  }
}

template <class Lane>
void for_lanes(std::size_t count, const Lane& lane) {
  vectorised([=] { each_lane(count, lane); });
}

}  // namespace vkbench
