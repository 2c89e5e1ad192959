#include "worker/guards.h"

#include <algorithm>
#include <cstring>

#include "protocol/ring.h"

namespace vkbench {
namespace {

// In elements. It is prime, so no likely stride lands on an equal one.
constexpr std::size_t kPeriod = 127;
constexpr std::size_t kPatternBytes =
    kMostGuardBytes + kBindingAlignment + kPeriod * sizeof(double);

std::size_t start_of(const Resource& resource, Poison poison) {
  return resource.tensor().encoding.bytes_for(poison.salt % kPeriod);
}

}  // namespace

Guards::Pattern::Pattern(const Device& device, Transfer& transfer, DType type, PoisonKind kind)
    : bytes(kPatternBytes), buffer(device, kPatternBytes) {
  const std::size_t size = Encoding{type}.bytes_for(1);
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

Region Guards::region(const Resource& resource, Poison poison) {
  const Region all = pattern(resource.tensor().encoding.type, poison.kind).buffer.all();
  return all.from(start_of(resource, poison)).first(resource.guard().bytes);
}

std::span<const std::byte> Guards::bytes(const Resource& resource, Poison poison) {
  const std::span all(pattern(resource.tensor().encoding.type, poison.kind).bytes);
  return all.subspan(start_of(resource, poison), resource.guard().bytes);
}

}  // namespace vkbench
