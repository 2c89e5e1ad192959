#include "protocol/messages.h"

#include "launch/image_fields.h"

// It is a map too, but has more to it.
CEREAL_SPECIALIZE_FOR_ALL_ARCHIVES(vkbench::Scope, cereal::specialization::non_member_serialize)

namespace vkbench {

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
FIELDS(Tensor, name, layout, encoding, role, present, is_zeroed, image)
FIELDS(Address, tensor, offset)
FIELDS(Argument, name, values, where)
FIELDS(ConstantValue, name, value, where)
FIELDS(BoundTensor, name, offset, bytes, channels)
FIELDS(Bind, slot, tensors, where)
FIELDS(ShaderSource, path, includes, defines, entry, target, optimize, float_controls, language,
       prelude, local_size, narrow)
FIELDS(Pass, where, shader, robust, constants, arguments, binds, groups, indirect, subgroup_size)
FIELDS(Launch, passes, scratch, in_place, tolerance_ulps, max_nmse)
FIELDS(DeviceLimits, groups, group_size, invocations, shared, push, storage, uniform, texels, sets,
       storage_buffers, uniform_buffers, storage_images, sampled_images, min_subgroup, max_subgroup,
       can_require, subgroups, allocation, storage_alignment, uniform_alignment, texel_alignment)
FIELDS(FloatIndependence, denormals, rounding)
FIELDS(Clock, period, valid_bits)
FIELDS(MatrixShape, m, n, k, a, b, c, result, flexible, invocations)
FIELDS(DeviceFeatures, named, matrices)
FIELDS(DeviceInfo, name, driver, kind, minor, subgroup_size, memory, limits, independence, clock,
       features, unusable, id)
FIELDS(Member, name, type, offsets, place)
FIELDS(Block, bytes, members)
FIELDS(Binding, kind, set, binding, names, used, writable, block, element, format, inferred,
       dimensions, is_array)
FIELDS(SpecializationConstant, id, name, type, default_bits)
FIELDS(Interface, entry, bindings, push_constants, constants, capabilities, extensions, features,
       version, reads_length, has_size)
FIELDS(Habits, has_floats, has_narrow_floats, has_atomics, uses_subgroups, uses_addresses, pointee)
FIELDS(Reflection, interface, workgroup_size, workgroup_axes, array_lengths, habits)
FIELDS(Reflect, source, constants)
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

std::string encode(const Request& request) { return to_bytes(request); }
std::string encode(const Event& event) { return to_bytes(event); }
Request decode_request(const std::string& bytes) { return from_bytes<Request>(bytes); }
Event decode_event(const std::string& bytes) { return from_bytes<Event>(bytes); }

}  // namespace vkbench
