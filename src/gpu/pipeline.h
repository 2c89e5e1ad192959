#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gpu/device.h"
#include "shader/shader.h"

namespace vkbench {

using Statistics = std::vector<std::pair<std::string, std::string>>;

// A shader as machine code. Many can be made at once, from any thread.
class Pipeline {
 public:
  struct Handles;

  // Throws Unsupported before the driver sees anything that the device can't run.
  Pipeline(const Device& device, std::shared_ptr<const Shader> shader,
           const Specialization& constants, std::optional<std::int64_t> subgroup_size);
  ~Pipeline();

  const Interface& interface() const { return shader_->interface; }
  const Footprint& footprint() const { return footprint_; }
  const Statistics& statistics() const { return statistics_; }  // Where the driver has any.
  const Handles& handles() const { return *handles_; }

 private:
  std::shared_ptr<const Shader> shader_;
  std::unique_ptr<Handles> handles_;
  Footprint footprint_;
  Statistics statistics_;
};

}  // namespace vkbench
