#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/images.h"
#include "gpu/pipeline.h"

namespace vkbench {

struct Descriptor {
  Region region;
  TexelFormat texel;
  Image image;
  SamplerState sampler;
};

// What a pipeline is given in one slot of a ring of buffers.
struct DispatchInputs {
  std::vector<std::vector<Descriptor>> descriptors;  // For each of the interface's bindings.
  std::vector<std::byte> push_constants;
  Region counts;  // For an indirect dispatch.
};

// A pipeline with its grid and its descriptors, ready to record.
class Dispatch {
 public:
  struct Handles;

  Dispatch(const Device& device, std::shared_ptr<const Pipeline> pipeline,
           const std::array<std::int64_t, 3>& groups, const std::vector<DispatchInputs>& slots);
  Dispatch(Dispatch&&) noexcept;
  ~Dispatch();

  const Pipeline& pipeline() const { return *pipeline_; }
  const std::array<std::uint32_t, 3>& groups() const { return groups_; }
  const Handles& handles() const { return *handles_; }

 private:
  std::shared_ptr<const Pipeline> pipeline_;
  std::array<std::uint32_t, 3> groups_{};
  std::unique_ptr<Handles> handles_;
};

}  // namespace vkbench
