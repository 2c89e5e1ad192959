#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "expr/expression.h"
#include "launch/device_info.h"
#include "launch/launch.h"
#include "numerics/compare.h"
#include "numerics/statistics.h"
#include "protocol/poison_plan.h"
#include "result/row.h"

// What the main process asks of its worker, and what it hears back. Tensors and references stay in
// shared memory; only their places travel.
namespace vkbench {

inline constexpr std::string_view kWorkerArgument = "--worker-process";

struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;

  template <class T = std::byte>
  std::span<T> in(std::span<std::byte> memory) const {
    return {reinterpret_cast<T*>(memory.data() + offset), bytes / sizeof(T)};
  }
};

struct Expected {
  Extent reference;  // Empty for an output that only properties judge.
  // One for each distinct program of tolerance statements, and empty where that leaves it out.
  std::vector<Extent> allowed;
};

struct TensorData {
  Extent dense;  // An input's elements.

  Expected expected;
  std::optional<Expected> flushed;  // With subnormal inputs read as zero, where there are any.
  std::shared_ptr<const BlockFormat> format;
};

// One draw of one input, with its references.
struct Case {
  std::uint64_t id = 0;
  std::uint64_t memory_bytes = 0;  // The size of the shared memory.
  std::vector<TensorData> tensors;
  std::optional<std::uint64_t> judged;  // Only this many elements count; the rest is padding.
  std::vector<Property> properties;
  Scope scope;  // For the properties.
};

using JobId = std::uint32_t;
inline constexpr JobId kCopyJob = ~JobId{0};

// A variant, as the worker knows it.
struct Job {
  JobId id = 0;
  Launch launch;
  std::optional<std::uint32_t> tolerance;  // In Expected::allowed.
  std::vector<FaultKind> allowed;
};

enum class CacheMode : std::uint8_t { cold, hot };

struct Open {
  using Reply = DeviceInfo;
  std::string device;
  bool robust = false;
  double timeout_seconds = 0;
};

struct ListDevices {
  using Reply = std::vector<DeviceInfo>;
};

struct CompilerVersion {
  using Reply = std::string;
};

// What bears on whether a module gives the same bytes again.
struct Habits {
  bool has_floats = false;
  bool has_narrow_floats = false;  // In its arithmetic.
  bool has_atomics = false;
  bool uses_subgroups = false;
  bool uses_addresses = false;
  std::optional<ScalarType> pointee;  // If all that it stores by address has one type.
};

struct Reflection {
  Interface interface;
  std::array<std::uint32_t, 3> workgroup_size{};
  std::map<std::uint32_t, std::size_t> workgroup_axes;  // By the id of the constant that sets one.
  std::map<Slot, std::uint64_t> array_lengths;
  Habits habits;
};

// Fails as a UserError for a shader that doesn't compile.
struct Reflect {
  using Reply = Reflection;
  ShaderSource source;
  Specialization constants;  // In place of their defaults.
};

struct Preparation {
  Status status = Status::ok;
  std::string reason;
  bool spec_at_fault = false;  // It doesn't compile, or doesn't fit its shader.
  std::string shader_hash;
  std::string compiler;
  Fields statistics;
  std::vector<std::string> unguarded;  // Tensors that are bound with no guard zone behind them.
};

// Builds a batch in place of the last one.
struct Prepare {
  using Reply = std::vector<Preparation>;
  std::vector<Tensor> tensors;
  std::optional<CacheMode> cache;  // None where nothing will be timed.
  std::uint64_t bytes_moved = 0;   // In one run.
  std::vector<Job> jobs;
  bool simulates = false;
};

// What the simulator has to say beside its findings.
struct Simulated {
  Coverage coverage;
  std::string shortfall;  // Why it stopped, or never started.
  bool timed_out = false;
  std::uint64_t most_iterations = 0;
  std::vector<Finding> remarks;  // Findings that are harmless or allowed.
};

struct Verdict {
  Errors errors;
  std::vector<Finding> findings;   // None where it passed.
  bool only_back_to_back = false;  // One run alone passes.
  bool writes_stray = false;       // It damages memory, so it must not run again.
  bool values_only = true;         // It does all of its work, so its time means something.
  bool repeats_differ = false;
  bool met_properties = false;
  std::vector<std::vector<std::uint8_t>> outputs;  // Where they are kept: each tensor's elements.
  std::optional<Simulated> simulated;
};

struct Trial {
  JobId job = 0;
  bool explain = true;  // Look for the pattern and the cause of a failure, which takes more runs.
};

// Whose outputs to send back.
enum class Keep : std::uint8_t { none, first_failure, all };

struct Validate {
  using Reply = std::vector<Verdict>;

  Case data;
  std::vector<Trial> trials;
  PoisonPlan poison;
  bool will_repeat = false;
  Keep keep = Keep::none;
};

// Runs variants in the simulator. Where that is the device, it judges their outputs too. A variant
// that has proved too costly for the budget is passed over.
struct Simulate {
  using Reply = std::vector<Verdict>;
  Case data;
  std::vector<Trial> trials;
  std::optional<std::uint64_t> budget;  // With none, all workgroups run.
  Keep keep = Keep::none;
};

// Runs variants that have passed back to back, as timing does, on the scratch that they last left.
struct Repeat {
  using Reply = std::vector<Verdict>;
  Case data;
  std::vector<std::pair<JobId, std::uint32_t>> runs;
  Keep keep = Keep::none;
};

struct Measurement {
  Estimate us;
  std::int64_t samples = 0;
  double drift = 0;  // Of the later half of the samples against the earlier, as a fraction.
  std::vector<double> pass_shares;  // Of the time, where there are several passes.
};

struct Times {
  std::vector<Measurement> jobs;  // The right ones, then the wrong ones.
  std::optional<Measurement> anchor;
  std::optional<double> copy_us;
};

struct Time {
  using Reply = Times;
  Case data;
  std::vector<JobId> right;
  std::vector<JobId> wrong;
  std::optional<JobId> anchor;
  std::optional<double> best_us;  // Of earlier batches.
  std::optional<Prepare> copy;    // The shaders of a copy that moves as many bytes.
};

struct HashShaders {
  using Reply = std::vector<std::string>;
  std::vector<Job> jobs;
};

using Request = std::variant<ListDevices, CompilerVersion, Reflect, Open, Prepare, Simulate,
                             Validate, Repeat, Time, HashShaders>;

// The jobs in hand, sent before each step that could crash or hang.
struct Busy {
  std::vector<JobId> jobs;
};

struct Failure {
  enum class Kind : std::uint8_t { user, device, fatal };
  Kind kind = Kind::fatal;
  std::string message;
};

using Event =
    std::variant<Busy, Failure, ListDevices::Reply, CompilerVersion::Reply, Reflect::Reply,
                 Open::Reply, Prepare::Reply, Validate::Reply, Time::Reply, HashShaders::Reply>;

std::string encode(const Request& request);
std::string encode(const Event& event);
Request decode_request(const std::string& bytes);
Event decode_event(const std::string& bytes);

}  // namespace vkbench
