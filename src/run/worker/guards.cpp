#include "run/worker/guards.h"

#include <algorithm>
#include <cstring>

#include "run/ring.h"

namespace vkbench {
namespace {

// In elements. It is prime, so no likely stride lands on an equal one.
constexpr std::size_t kPeriod = 127;
constexpr std::size_t kPatternBytes =
    kMostGuardBytes + kBindingAlignment + kPeriod * sizeof(double);

std::size_t start_of(const Storage& storage, Dose dose) {
  return dose.salt % kPeriod * size_of(storage.layout().type);
}

}  // namespace

Guards::Pattern::Pattern(const Device& device, Transfer& transfer, DType type, PoisonKind kind)
    : bytes(kPatternBytes), buffer(device, kPatternBytes) {
  const std::size_t size = size_of(type);
  for (std::uint32_t index = 0; index < kPeriod; ++index) {
    const std::uint64_t bits = element_bits(poison_word(type, kind, index), type);
    std::memcpy(&bytes[index * size], &bits, size);
  }
  for (std::size_t done = kPeriod * size; done < bytes.size(); done *= 2) {
    std::memcpy(&bytes[done], bytes.data(), std::min(done, bytes.size() - done));
  }
  transfer.write(buffer.all(), bytes);
}

const Guards::Pattern& Guards::pattern(DType type, PoisonKind kind) {
  return patterns_.try_emplace({type, kind}, device_, transfer_, type, kind).first->second;
}

Region Guards::region(const Storage& storage, Dose dose) {
  const Region all = pattern(storage.layout().type, dose.kind).buffer.all();
  return all.from(start_of(storage, dose)).first(storage.guard().bytes);
}

std::span<const std::byte> Guards::bytes(const Storage& storage, Dose dose) {
  const std::span all(pattern(storage.layout().type, dose.kind).bytes);
  return all.subspan(start_of(storage, dose), storage.guard().bytes);
}

}  // namespace vkbench
