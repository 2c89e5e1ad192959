#include "recording/messages.h"

#include "base/hash.h"
#include "launch/image_fields.h"

namespace vkbench::recording {

FIELDS(Region, bytes, is_writable, image, format)
FIELDS(Descriptor, slot, region, offset, bytes, channels, sampler)
FIELDS(Pointer, place, region, offset)
FIELDS(Kernel, name, module, constants, specialized, subgroup_size, is_robust)
FIELDS(DeviceIdentity, name, id, subgroup_size)
FIELDS(Dispatch, device, kernel, push_constants, groups, is_indirect, regions, descriptors,
       pointers, obstacle)
FIELDS(Needs::Use, slot, is_writable, count)
FIELDS(Needs, uses, push_constant_bytes, uses_addresses, obstacle)
FIELDS(NewModule, hash, words, entry, constants)
FIELDS(NewDispatch, dispatch)
FIELDS(Run, key, count, us, was_copied)
FIELDS(Finished, runs)
FIELDS(NewSnapshot, key)

std::vector<std::uint64_t> snapshot_parts(const Dispatch& dispatch) {
  std::vector<std::uint64_t> parts;
  for (const Region& region : dispatch.regions) {
    parts.insert(parts.end(), region.is_writable ? 2 : 1, region.bytes);
  }
  if (dispatch.is_indirect) {
    parts.push_back(sizeof dispatch.groups);
  }
  return parts;
}

Key key_of(const Dispatch& dispatch) { return hash_text(to_bytes(dispatch)); }

std::string encode(const Request& request) { return to_bytes(request); }
std::string encode(const Reply& reply) { return to_bytes(reply); }
Request decode_request(const std::string& bytes) { return from_bytes<Request>(bytes); }
Reply decode_reply(const std::string& bytes) { return from_bytes<Reply>(bytes); }

}  // namespace vkbench::recording
