#include "expr/scratch.h"

#include <map>
#include <mutex>

#include "base/platform.h"

namespace vkbench::tiles {
namespace {

constexpr std::size_t kLeastKept = std::size_t{1} << 17;
constexpr std::size_t kMostKept = std::size_t{1} << 30;

struct Spares {
  std::mutex mutex;
  std::multimap<std::size_t, std::unique_ptr<std::byte[]>> blocks;
  std::size_t total = 0;
};

Spares& spares() {
  static Spares kept;
  return kept;
}

}  // namespace

Scratch::Scratch(std::size_t size) : size_(size), capacity_(size) {
  if (size >= kLeastKept) {
    Spares& kept = spares();
    const std::lock_guard lock(kept.mutex);
    const auto fit = kept.blocks.lower_bound(size);
    if (fit != kept.blocks.end() && fit->first / 4 <= size) {
      capacity_ = fit->first;
      block_ = std::move(kept.blocks.extract(fit).mapped());
      kept.total -= capacity_;
      return;
    }
    // The problem has changed, and the old sizes are unlikely to come back.
    kept.blocks.clear();
    kept.total = 0;
  }
  block_ = std::make_unique_for_overwrite<std::byte[]>(size);
  if (size >= kLeastKept) {
    prefer_huge_pages(bytes());
  }
}

Scratch::~Scratch() {
  Spares& kept = spares();
  const std::lock_guard lock(kept.mutex);
  if (capacity_ >= kLeastKept && kept.total + capacity_ <= kMostKept) {
    kept.total += capacity_;
    kept.blocks.emplace(capacity_, std::move(block_));
  }
}

}  // namespace vkbench::tiles
