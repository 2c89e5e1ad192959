#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <span>
#include "gpu/device.h"
#include "shader/shader.h"

namespace vkbench {

using Statistics = std::vector<std::pair<std::string, std::string>>;

// A shader as machine code. Many can be made at once, from any thread.
class Pipeline {
 public:
  struct Handles;

  // The device must have all that it needs: a driver checks none of that.
  Pipeline(const Device& device, std::shared_ptr<const Shader> shader,
           const Specialization& constants, std::optional<std::int64_t> subgroup_size,
           std::span<const std::uint32_t> descriptor_counts);
  ~Pipeline();

  const Interface& interface() const { return shader_->interface; }
  const Statistics& statistics() const { return statistics_; }  // Where the driver has any.
  const Handles& handles() const { return *handles_; }

 private:
  std::shared_ptr<const Shader> shader_;
  std::unique_ptr<Handles> handles_;
  Statistics statistics_;
};

}  // namespace vkbench
