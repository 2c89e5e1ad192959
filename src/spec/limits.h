#pragma once

#include <cstddef>
#include <cstdint>

// Far above real use, and low enough that a refusal is quick. docs/specs.md states them.
namespace vkbench::spec {

constexpr std::size_t kMaxFileBytes = 1 << 20;
constexpr std::size_t kMaxExpandedBytes = 4 << 20;
constexpr std::size_t kMaxNesting = 32;
constexpr std::size_t kMaxKeys = 1024;
constexpr std::size_t kMaxParents = 16;
constexpr std::size_t kMaxListLength = 100'000;
constexpr std::size_t kMaxProblems = 10'000;
constexpr std::size_t kMaxVariants = 1'000'000;
constexpr std::int64_t kMaxBlockLength = 65536;
constexpr std::size_t kMaxPasses = 1024;
constexpr std::size_t kMaxRank = 8;
constexpr std::uint64_t kMaxTensorBytes = std::uint64_t{1} << 40;

}  // namespace vkbench::spec
