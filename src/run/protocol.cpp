#include "run/protocol.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace vkbench {

// The binding must name as many fields as the type has, so a new field can't be forgotten here.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FIELDS(Type, ...)                           \
  template <class Archive>                          \
  void serialize(Archive& archive, Type& message) { \
    auto& [__VA_ARGS__] = message;                  \
    archive(__VA_ARGS__);                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

FIELDS(Location, file, line)
FIELDS(Layout, type, shape, strides, offset, view)
FIELDS(Element, position, got, expected, ulp, allowed_ulp)
FIELDS(Errors, count, failures, specials, unwritten, first, last, largest, worst, used, absolute,
       finite, ulps, squared_errors, squared_references, toward_zero, away)
FIELDS(Estimate, median, low, high)
FIELDS(Tensor, name, layout, is_output, present)
FIELDS(Address, tensor, offset)
FIELDS(Argument, name, values, where)
FIELDS(ConstantValue, name, value, where)
FIELDS(Bind, slot, tensor, where)
FIELDS(Pass, where, shader, includes, defines, entry, target, optimize, robust, float_controls,
       constants, arguments, binds, groups, subgroup_size)
FIELDS(Scratch, name, layout, zeroed)
FIELDS(Launch, passes, scratch, in_place, tolerance_ulps)
FIELDS(DeviceLimits, groups, group_size, invocations, shared, push, storage, uniform, texels, sets,
       storage_buffers, uniform_buffers, min_subgroup, max_subgroup, subgroups, allocation)
FIELDS(Clock, period, valid_bits)
FIELDS(DeviceInfo, name, driver, kind, minor, subgroup_size, memory, limits, clock, unusable)
FIELDS(Extent, offset, bytes)
FIELDS(Expected, reference, allowed)
FIELDS(TensorData, dense, expected, flushed)
FIELDS(Case, id, memory_bytes, tensors, judged)
FIELDS(Job, id, launch, tolerance)
FIELDS(Open, device, robust)
FIELDS(Preparation, status, reason, spec_at_fault, may_loop_long, shader_hash, statistics)
FIELDS(Prepare, tensors, cache, jobs)
FIELDS(Judgement, errors, fault, writes_stray, values_only, repeats_differ)
FIELDS(Trial, job, explain)
FIELDS(Save, directory, even_if_right)
FIELDS(Validate, data, trials, poisons, probe_guards, will_repeat, save)
FIELDS(Repeat, data, runs, after_timing, save)
FIELDS(Measurement, us, samples, drift)
FIELDS(Times, jobs, anchor, copy_us)
FIELDS(Time, data, right, wrong, anchor, best_us, copy)
FIELDS(HashShaders, jobs)
FIELDS(Busy, jobs)
FIELDS(Failure, kind, text)

template <class Message>
std::string encode(const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  return stream.str();
}

template <class Message>
Message decode(const std::string& bytes) {
  std::istringstream stream(bytes);
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
}

template std::string encode(const Request&);
template std::string encode(const Event&);
template Request decode(const std::string&);
template Event decode(const std::string&);

}  // namespace vkbench
