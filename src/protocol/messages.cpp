#include "protocol/messages.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

// It is a map too, but has more to it.
CEREAL_SPECIALIZE_FOR_ALL_ARCHIVES(vkbench::Scope, cereal::specialization::non_member_serialize)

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
FIELDS(BlockType, name, elements, bytes)
FIELDS(Word, text)
FIELDS(Table, shape, values)
FIELDS(Node, op, operands, name, value, line, fallback, is_from_function, depth, size)
FIELDS(Index, name, bound)
FIELDS(Statement, target, indices, value, where)
FIELDS(BlockFormat, type, scope, decode, encode)
FIELDS(Property, name, statements)
FIELDS(Encoding, type, block)
FIELDS(Layout, shape, strides, offset, view)
FIELDS(Element, position, got, expected, ulp, allowed_ulp)
FIELDS(Errors, count, failures, specials, unwritten, first, last, largest, worst, used, absolute,
       finite, ulps, squared_errors, squared_references, toward_zero, away)
FIELDS(Estimate, median, low, high)
FIELDS(SamplerState, filter, address)
FIELDS(ImageShape, dimensions, extent, channels, sampler)
FIELDS(TexelFormat, component, components, is_normalized)
FIELDS(Tensor, name, layout, encoding, role, present, is_zeroed, image)
FIELDS(Address, tensor, offset)
FIELDS(Argument, name, values, where)
FIELDS(ConstantValue, name, value, where)
FIELDS(Bind, slot, tensors, where)
FIELDS(ShaderSource, path, includes, defines, entry, target, optimize, float_controls, language,
       prelude, local_size, narrow)
FIELDS(Pass, where, shader, robust, constants, arguments, binds, groups, indirect, subgroup_size)
FIELDS(Launch, passes, scratch, in_place, tolerance_ulps, max_nmse)
FIELDS(DeviceLimits, groups, group_size, invocations, shared, push, storage, uniform, texels, sets,
       storage_buffers, uniform_buffers, storage_images, sampled_images, min_subgroup, max_subgroup,
       can_require, subgroups, allocation)
FIELDS(FloatIndependence, denormals, rounding)
FIELDS(Clock, period, valid_bits)
FIELDS(ScalarType, kind, bytes)
FIELDS(MatrixShape, m, n, k, a, b, c, result, flexible, invocations)
FIELDS(DeviceFeatures, named, matrices)
FIELDS(DeviceInfo, name, driver, kind, minor, subgroup_size, memory, limits, independence, clock,
       features, unusable)
FIELDS(Member, name, type, offsets)
FIELDS(Block, bytes, members)
FIELDS(Binding, kind, set, binding, names, used, writable, block, element, format, inferred,
       dimensions, is_array)
FIELDS(SpecializationConstant, id, name, type, default_bits)
FIELDS(Interface, entry, bindings, push_constants, constants, capabilities, extensions, features,
       version, reads_length, has_size)
FIELDS(Reflection, interface, workgroup_size, workgroup_axes, array_lengths)
FIELDS(Reflect, source)
FIELDS(AxisPattern, axis, first, last, step)
FIELDS(SourceLine, file, number, text)
FIELDS(Trace::Event, action, workgroup, invocation, line)
FIELDS(Trace, cause, space, events)
FIELDS(Finding, kind, tensor, shape, count, index, position, past_end, got, digits, judged,
       unwritten, expected, ulp, allowed_ulp, unclamped, looks_flushed, pattern, read_from, nmse,
       max_nmse, property, cause, trace)
FIELDS(PoisonPlan, runs, guard_probe)
FIELDS(Extent, offset, bytes)
FIELDS(Expected, reference, allowed)
FIELDS(TensorData, dense, expected, flushed, format)
FIELDS(Case, id, memory_bytes, tensors, judged, properties, scope)
FIELDS(Job, id, launch, tolerance, allowed)
FIELDS(Open, device, robust, timeout)
FIELDS(Preparation, status, reason, spec_at_fault, shader_hash, compiler, statistics, unguarded)
FIELDS(Prepare, tensors, cache, bytes_moved, jobs, simulates)
FIELDS(Coverage, simulated, workgroups)
FIELDS(Simulated, coverage, shortfall, timed_out, iterations, remarks)
FIELDS(Verdict, errors, findings, back_to_back, writes_stray, values_only, repeats_differ,
       met_properties, outputs, simulated)
FIELDS(Trial, job, explain)
FIELDS(Simulate, data, trials, budget, keep)
FIELDS(Validate, data, trials, poison, will_repeat, keep)
FIELDS(Repeat, data, runs, keep)
FIELDS(Measurement, us, samples, drift, pass_shares)
FIELDS(Times, jobs, anchor, copy_us)
FIELDS(Time, data, right, wrong, anchor, best_us, copy)
FIELDS(HashShaders, jobs)
FIELDS(Busy, jobs)
FIELDS(Failure, kind, text)

template <class Archive>
void serialize(Archive& archive, Scope& scope) {
  archive(static_cast<Scope::map&>(scope), scope.tables, scope.features);
}
template <class Archive>
void serialize(Archive& /*archive*/, ListDevices& /*message*/) {}
template <class Archive>
void serialize(Archive& /*archive*/, CompilerVersion& /*message*/) {}

namespace {

template <class Message>
std::string to_bytes(const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  return stream.str();
}

template <class Message>
Message from_bytes(const std::string& bytes) {
  std::istringstream stream(bytes);
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
}

}  // namespace

std::string encode(const Request& request) { return to_bytes(request); }
std::string encode(const Event& event) { return to_bytes(event); }
Request decode_request(const std::string& bytes) { return from_bytes<Request>(bytes); }
Event decode_event(const std::string& bytes) { return from_bytes<Event>(bytes); }

}  // namespace vkbench
