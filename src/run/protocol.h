#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gpu/device_info.h"
#include "numerics/compare.h"
#include "numerics/statistics.h"
#include "result/row.h"
#include "run/poison.h"
#include "spec/variant.h"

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
  Extent reference;
  std::vector<Extent> allowed;  // One for each distinct program of tolerance statements.
};

struct TensorData {
  Extent dense;  // An input's elements.

  Expected expected;
  std::optional<Expected> flushed;  // With subnormal inputs read as zero, where there are any.
};

// One draw of one input, with its references.
struct Case {
  std::uint64_t id = 0;
  std::uint64_t memory_bytes = 0;  // The size of the shared memory.
  std::vector<TensorData> tensors;
  std::optional<std::uint64_t> judged;  // Only this many elements count; the rest is padding.
};

using JobId = std::uint32_t;
inline constexpr JobId kCopyJob = ~JobId{0};

// A variant, as the worker knows it.
struct Job {
  JobId id = 0;
  Launch launch;
  std::optional<std::uint32_t> tolerance;  // In Expected::allowed.
};

enum class CacheMode : std::uint8_t { cold, hot };

struct Open {
  using Reply = DeviceInfo;
  std::string device;
  bool robust = false;
};

struct Preparation {
  Status status = Status::ok;
  std::string reason;
  bool spec_at_fault = false;  // It doesn't compile, or doesn't fit its shader.
  bool may_loop_long = false;  // An invocation might reach old lavapipe's cap on loops.
  std::string shader_hash;
  Fields statistics;
};

// Builds a batch in place of the last one.
struct Prepare {
  using Reply = std::vector<Preparation>;
  std::vector<Tensor> tensors;
  std::optional<CacheMode> cache;  // None where nothing will be timed.
  std::vector<Job> jobs;
};

struct Judgement {
  Errors errors;
  std::string fault;          // Empty where it passed.
  bool writes_stray = false;  // It damages memory, so it must not run again.
  bool values_only = true;    // It does all of its work, so its time means something.
  bool repeats_differ = false;
};

struct Trial {
  JobId job = 0;
  bool explain = true;  // Look for the pattern and the cause of a failure, which takes more runs.
};

struct Save {
  std::string directory;
  bool even_if_right = false;
};

struct Validate {
  using Reply = std::vector<Judgement>;

  Case data;
  std::vector<Trial> trials;
  std::vector<PoisonKind> poisons{PoisonKind::nan};  // A run for each.
  bool probe_guards = false;  // One more with everyday poison, of which only the guards are read.
  bool will_repeat = false;
  std::optional<Save> save;  // The first failure that is explained.
};

// Runs variants that have passed back to back, as timing does, on the scratch that they last left.
struct Repeat {
  using Reply = std::vector<Judgement>;
  Case data;
  std::vector<std::pair<JobId, std::uint32_t>> runs;
  bool after_timing = false;
  std::optional<Save> save;
};

struct Measurement {
  Estimate us;
  std::int64_t samples = 0;
  double drift = 0;  // Of the later half of the samples against the earlier, as a fraction.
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

using Request = std::variant<Open, Prepare, Validate, Repeat, Time, HashShaders>;

// The jobs in hand, sent before each step that could crash or hang.
struct Busy {
  std::vector<JobId> jobs;
};

struct Failure {
  enum class Kind : std::uint8_t { user, device, fatal };
  Kind kind = Kind::fatal;
  std::string message;
};

using Event = std::variant<Busy, Failure, Open::Reply, Prepare::Reply, Validate::Reply, Time::Reply,
                           HashShaders::Reply>;

// For Request and Event.
template <class Message>
std::string encode(const Message& message);
template <class Message>
Message decode(const std::string& bytes);

}  // namespace vkbench
