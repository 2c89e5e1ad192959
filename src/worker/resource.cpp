#include "worker/resource.h"

#include <algorithm>
#include <tuple>

#include "gpu/commands.h"
#include "protocol/ring.h"
#include "worker/descriptors.h"

namespace vkbench {

Resource::Resource(const Device& device, Tensor tensor, std::size_t slots)
    : device_(device),
      tensor_(std::move(tensor)),
      slots_(slots),
      data_bytes_(tensor_.buffer_bytes()),
      buffer_(device, slot_bytes(data_bytes_) * slots) {}

Region Resource::slot(std::size_t index) const {
  const std::uint64_t bytes = slot_bytes(data_bytes_);
  return {&buffer_, index % slots_ * bytes, bytes};
}

Region Resource::guard() const {
  return slot(0).from(tensor_.is_zeroed ? words(0).bytes : data_bytes_);
}

const Images& Resource::images(const Binding& binding, const Location& where) const {
  const ImageShape shape = image_shape_for(binding, tensor_, where);
  const TexelFormat format = texel_format_for(binding, tensor_, where);
  const auto found = std::ranges::find_if(images_, [&](const Images& each) {
    return each.shape() == shape && each.format() == format;
  });
  return found != images_.end()
             ? *found
             : images_.emplace_back(device_, shape, format, binding.kind, slots_);
}

Workspace::Workspace(const Device& device, const Prepare& request)
    : tensors(request.tensors),
      cache(request.cache),
      bytes_moved(request.bytes_moved),
      slots(ring_slots(request, device.info())) {
  for (const Tensor& tensor : tensors) {
    resources.emplace_back(device, tensor, tensor.present ? slots : 1);
  }
  // The first touch of a page must not fall inside a timed run.
  Commands commands(device);
  for (const Resource& resource : resources) {
    commands.fill(resource.all(), 0);
  }
  commands.run();
}

}  // namespace vkbench
