#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "gpu/transfer.h"
#include "worker/resource.h"

namespace vkbench {

// One resource's poison in one run.
struct Poison {
  PoisonKind kind = PoisonKind::nan;
  std::uint32_t salt = 0;

  std::uint32_t word(const Resource& resource) const {
    return poison_word(resource.tensor().encoding.type, kind, salt);
  }
};

// What guard zones are filled from. Neighbouring elements differ, or an overrun that only moves
// them about would go unseen.
class Guards {
 public:
  Guards(const Device& device, Transfer& transfer) : device_(device), transfer_(transfer) {}

  // The same bytes on the device and on the host, as many as the resource's guard zone has.
  Region region(const Resource& resource, Poison poison);
  std::span<const std::byte> bytes(const Resource& resource, Poison poison);

 private:
  struct Pattern {
    Pattern(const Device& device, Transfer& transfer, DType type, PoisonKind kind);
    std::vector<std::byte> bytes;
    Buffer buffer;
  };

  const Pattern& pattern(DType type, PoisonKind kind);

  const Device& device_;
  Transfer& transfer_;
  std::map<std::pair<DType, PoisonKind>, Pattern> patterns_;
};

}  // namespace vkbench
