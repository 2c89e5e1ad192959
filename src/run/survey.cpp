#include "run/survey.h"

#include <fmt/core.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <future>

#include "run/problem_run.h"

namespace vkbench {
namespace {

const Tensor* only(const Problem& problem, bool output) {
  const auto wanted = [&](const Tensor& tensor) {
    return tensor.present && tensor.is_output == output;
  };
  return std::ranges::count_if(problem.tensors, wanted) == 1
             ? &*std::ranges::find_if(problem.tensors, wanted)
             : nullptr;
}

std::vector<Problem> sized(const Spec& spec, std::vector<Override> overrides,
                           const std::string& param, std::uint64_t length,
                           const DeviceFacts& device) {
  std::erase_if(overrides, [&](const Override& given) { return given.name == param; });
  overrides.push_back({param, std::to_string(length)});
  return make_problems(spec, overrides, device);
}

// The param that is the length of the one input and of the one output.
std::string length_param(const Spec& spec, const RunOptions& options, const DeviceFacts& device) {
  constexpr std::uint64_t kLength = 4096;
  const auto has_length = [&](const Problem& problem) {
    return std::ranges::all_of(
        std::array{only(problem, false), only(problem, true)}, [](const Tensor* tensor) {
          return tensor != nullptr && element_count(tensor->layout.shape) == kLength;
        });
  };
  for (const Setting& param : make_problems(spec, options.overrides, device).front().params) {
    try {
      if (std::ranges::all_of(sized(spec, options.overrides, param.name, kLength, device),
                              has_length)) {
        return param.name;
      }
    } catch (const UserError&) {
      continue;  // It is no length.
    }
  }
  throw UserError({spec.given_as},
                  "`accuracy` needs an elementwise spec: one input tensor and one output, with a "
                  "param that is the length of both");
}

std::vector<Variant> surveyed_variants(const Spec& spec, const Problem& problem,
                                       const RunOptions& options) {
  std::vector<Variant> chosen;
  for (Variant& variant : make_variants(spec, problem, options.overrides, options.kernels)) {
    const bool swept =
        std::ranges::any_of(spec.kernels[variant.kernel].tunables, [&](const Tunable& tunable) {
          return std::ranges::count(options.overrides, tunable.name, &Override::name) > 0;
        });
    if (swept || chosen.empty() || chosen.back().kernel != variant.kernel) {
      chosen.push_back(std::move(variant));
    }
  }
  return chosen;
}

// The last pattern is repeated to the end, so that one problem serves all binades.
template <class Bits>
void write_patterns(const Patterns& patterns, std::span<std::byte> bytes) {
  const auto elements = Extent{0, bytes.size()}.in<Bits>(bytes);
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, elements.size(), 1 << 16), [&](const auto& range) {
        const Patterns own = patterns;  // Which no store can change, so that the loop vectorises.
        for (std::size_t index = range.begin(); index < range.end(); ++index) {
          const std::uint64_t place = std::min(index, own.count - 1);
          elements[index] =
              static_cast<Bits>(own.count == own.span ? own.first + place : own.at(place));
        }
      });
}

Source source_of(const Patterns& patterns, const Tensor& input) {
  return {"every", 0, [&](const Targets& tensors) {
            const std::size_t size = size_of(input.layout.type);
            const auto write = size == 4   ? write_patterns<std::uint32_t>
                               : size == 2 ? write_patterns<std::uint16_t>
                                           : write_patterns<std::uint8_t>;
            write(patterns, tensors.at(input.name).view->bytes);
          }};
}

Binade binade_of(const Patterns& patterns, DType type, const Errors& errors) {
  const auto input = [&](std::size_t index) { return from_bits(patterns.at(index), type); };
  const auto [low, high] = std::minmax({input(0), input(patterns.count - 1)});
  Binade binade{.low = low,
                .high = high,
                .count = errors.count,
                .finite_count = errors.finite_count,
                .max_ulp = errors.largest.ulp,
                .mean_ulp = errors.ulp_sum /
                            static_cast<double>(std::max<std::size_t>(errors.finite_count, 1)),
                .worst_input = input(errors.largest.position),
                .worst_got = errors.largest.got,
                .worst_expected = errors.largest.expected,
                .failures = errors.failures,
                .wrong_specials = errors.wrong_specials};
  if (errors.failures > 0) {
    std::tie(binade.failing_low, binade.failing_high) =
        std::minmax({input(errors.first_failure), input(errors.last_failure)});
  }
  return binade;
}

// Runs a problem's variants on every binade. The next reference is made while the device runs.
class Surveyor {
 public:
  Surveyor(Session& session, const Spec& spec, const Problem& problem, const RunOptions& options,
           std::vector<Patterns> binades)
      : session_(session),
        spec_(spec),
        problem_(problem),
        options_(options),
        input_(*only(problem, false)),
        binades_(std::move(binades)),
        variants_(surveyed_variants(spec, problem, options)),
        tolerances_(spec, variants_),
        surveys_(variants_.size()) {}

  std::vector<Survey> run(const std::function<void(double)>& progress) {
    check_memory(problem_, tolerances_, session_.device());
    std::vector<Entry> entries;
    for (const Variant& variant : variants_) {
      entries.push_back(
          make_entry(spec_, problem_, variant, tolerances_, static_cast<JobId>(entries.size())));
    }
    run_surviving(session_, entries, [&](std::span<Entry* const> group, std::string& stage) {
      stage = "while it was being built";
      prepare(session_, {problem_.tensors}, group);
      stage = "as it ran";
      run_binades(group, progress);
    });
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const Standing& standing = entries[index].standing;
      if (standing.preparation.spec_at_fault) {
        throw UserError(standing.preparation.reason);
      }
      Row& row = surveys_[index].row;
      row = blank_row(spec_, problem_, variants_[index], options_, session_.device());
      record(standing, problem_, {}, row);
      if (row.status == Status::wrong && standing.values_only) {
        row.reason = fmt::format("{} of {} inputs are out of tolerance", standing.errors.failures,
                                 standing.errors.count);
      }
    }
    return std::move(surveys_);
  }

 private:
  void run_binades(std::span<Entry* const> group, const std::function<void(double)>& progress) {
    References references(session_, spec_, problem_, tolerances_, options_.data.expected, 2);
    const auto start = [&](std::size_t index) {
      return std::async(std::launch::async, [&, index] {
        return references.make(source_of(binades_[index], input_), index % 2);
      });
    };
    for (const Entry* entry : group) {
      surveys_[entry->job.id].binades.clear();
    }
    std::future<Case> coming = start(0);
    for (std::size_t index = 0; index < binades_.size(); ++index) {
      Validate request{.data = coming.get(),
                       .runs = is_integer(only(problem_, true)->layout.type) ? 2U : 1U};
      request.data.judged = binades_[index].count;
      std::vector<Entry*> running;
      std::ranges::copy_if(group, std::back_inserter(running),
                           [](const Entry* entry) { return entry->standing.can_run(); });
      if (running.empty()) {
        return;
      }
      for (const Entry* entry : running) {
        request.trials.push_back({entry->job.id, false});
      }
      if (index + 1 < binades_.size()) {
        coming = start(index + 1);
      }
      const auto judgements = session_.call(request, session_.profile().validating);
      for (std::size_t trial = 0; trial < running.size(); ++trial) {
        running[trial]->standing.add(source_of(binades_[index], input_), judgements[trial]);
        surveys_[running[trial]->job.id].binades.push_back(
            binade_of(binades_[index], input_.layout.type, judgements[trial].errors));
      }
      progress(static_cast<double>(index + 1) / static_cast<double>(binades_.size()));
    }
  }

  Session& session_;
  const Spec& spec_;
  const Problem& problem_;
  const RunOptions& options_;
  const Tensor& input_;
  std::vector<Patterns> binades_;
  std::vector<Variant> variants_;
  Tolerances tolerances_;
  std::vector<Survey> surveys_;
};

}  // namespace

std::vector<Survey> survey(Session& session, const Spec& spec, const RunOptions& options,
                           const PatternChoice& choice,
                           const std::function<void(double done)>& progress) {
  constexpr std::uint64_t kLeastLength = 1024;
  const DeviceFacts device = session.facts();
  const std::string param = length_param(spec, options, device);
  const std::vector<Problem> problems = sized(spec, options.overrides, param, kLeastLength, device);
  std::vector<Survey> surveys;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    check_data_options(spec, problems[index], options.data);
    std::vector<Patterns> binades = binades_of(only(problems[index], false)->layout.type, choice);
    if (binades.empty()) {
      throw UserError({"--range"}, "holds no value of the input's type");
    }
    const std::uint64_t length = std::bit_ceil(
        std::max(std::ranges::max(binades, {}, &Patterns::count).count, kLeastLength));
    const Problem problem = sized(spec, options.overrides, param, length, device).at(index);
    const auto part = [&](double done) {
      progress((static_cast<double>(index) + done) / static_cast<double>(problems.size()));
    };
    for (Survey& found : Surveyor(session, spec, problem, options, std::move(binades)).run(part)) {
      // The length is only how the patterns were fed in.
      std::erase_if(found.row.params, [&](const auto& field) { return field.first == param; });
      surveys.push_back(std::move(found));
    }
  }
  return surveys;
}

}  // namespace vkbench
