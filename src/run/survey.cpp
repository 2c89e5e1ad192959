#include "run/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "numerics/parallel.h"
#include "run/batch.h"
#include "run/cases.h"
#include "run/elementwise.h"

namespace vkbench {
namespace {

// The part of a binade that one run takes.
struct Piece {
  std::size_t binade;
  std::uint64_t start;
};

// The last pattern is repeated to the end, so that one problem serves all binades.
template <class Bits>
void write_patterns(const Patterns& patterns, std::uint64_t start, std::span<std::byte> bytes) {
  const auto elements = Extent{0, bytes.size()}.in<Bits>(bytes);
  parallel_pieces(elements.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    const Patterns own = patterns;  // Which no store can change, so that the loop vectorises.
    for (std::size_t index = begin; index < end; ++index) {
      const std::uint64_t place = std::min(start + index, own.count - 1);
      elements[index] =
          static_cast<Bits>(own.count == own.span ? own.first + place : own.at(place));
    }
  });
}

Source source_of(const Patterns& patterns, std::uint64_t start, const Tensor& input) {
  const std::size_t size = size_of(input.layout.type);
  const auto write = size == 4   ? write_patterns<std::uint32_t>
                     : size == 2 ? write_patterns<std::uint16_t>
                                 : write_patterns<std::uint8_t>;
  return {"every", 0, [&, write, start](const Targets& tensors) {
            write(patterns, start, tensors.at(input.name).view->bytes);
          }};
}

Errors shifted(Errors errors, std::size_t by) {
  errors.largest.position += by;
  if (errors.failures > 0) {
    errors.first_failure += by;
    errors.last_failure += by;
  }
  return errors;
}

Binade binade_of(const Patterns& patterns, DType type, const Errors& errors) {
  const auto input = [&](std::size_t index) { return from_bits(patterns.at(index), type); };
  const auto [low, high] = std::minmax({input(0), input(patterns.count - 1)});
  Binade binade{.low = low,
                .high = high,
                .count = errors.count,
                .finite_count = errors.finite_count,
                .max_ulp = errors.largest.ulp,
                .mean_ulp = mean_ulp(errors),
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
  Surveyor(Session& session, const Spec& spec, const ElementwiseProblem& subject,
           const RunOptions& options, const std::vector<Patterns>& binades)
      : session_(session),
        spec_(spec),
        subject_(subject),
        options_(options),
        binades_(binades),
        tolerances_(spec, subject.variants),
        errors_(subject.variants.size()) {
    for (std::size_t binade = 0; binade < binades.size(); ++binade) {
      for (std::uint64_t start = 0; start < binades[binade].count; start += subject.length()) {
        pieces_.push_back({binade, start});
      }
    }
  }

  void run(const std::function<void(double)>& progress, std::vector<Survey>& surveys) {
    check_memory(subject_.problem, tolerances_, session_.device());
    std::vector<Entry> entries;
    for (const Variant& variant : subject_.variants) {
      entries.push_back(make_entry(spec_, subject_.problem, variant, tolerances_,
                                   static_cast<JobId>(entries.size())));
    }
    const auto attempt = [&](std::span<Entry* const> group, std::string& stage) {
      stage = kWhileBuilding;
      prepare(session_, {subject_.problem.tensors}, group);
      stage = "as it ran";
      run_pieces(group, progress);
    };
    run_surviving(session_, entries, {attempt});
    for (const Entry& entry : entries) {
      surveys.push_back(survey_of(entry));
    }
  }

 private:
  void run_pieces(std::span<Entry* const> group, const std::function<void(double)>& progress) {
    References references(session_, spec_, subject_.problem, tolerances_, options_.data.expected,
                          2);
    const auto source = [&](std::size_t index) {
      return source_of(binades_[pieces_[index].binade], pieces_[index].start, subject_.input());
    };
    const auto start = [&](std::size_t index) {
      return std::async(std::launch::async,
                        [&, index] { return references.make(source(index), index % 2); });
    };
    std::vector<Entry*> running(group.begin(), group.end());
    for (const Entry* entry : running) {
      errors_[entry->job.id].clear();
    }
    std::future<Case> coming = start(0);
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const Piece piece = pieces_[index];
      Validate request{.data = coming.get()};
      if (is_integer(subject_.output().layout.type)) {
        request.poisons.push_back(PoisonKind::everyday);  // Any one might be the right answer.
      }
      request.data.judged = binades_[piece.binade].count - piece.start;
      std::erase_if(running, [](const Entry* entry) { return !entry->standing.can_run(); });
      if (running.empty()) {
        return;
      }
      for (const Entry* entry : running) {
        request.trials.push_back({entry->job.id, false});
      }
      if (index + 1 < pieces_.size()) {
        coming = start(index + 1);
      }
      const auto judgements = session_.call(request, session_.profile().validating);
      for (std::size_t trial = 0; trial < running.size(); ++trial) {
        running[trial]->standing.add(source(index), judgements[trial]);
        std::vector<Errors>& errors = errors_[running[trial]->job.id];
        errors.resize(piece.binade + 1);
        errors.back() += shifted(judgements[trial].errors, piece.start);
      }
      progress(static_cast<double>(index + 1) / static_cast<double>(pieces_.size()));
    }
  }

  Survey survey_of(const Entry& entry) const {
    const Standing& standing = entry.standing;
    if (standing.preparation.spec_at_fault) {
      throw UserError(standing.preparation.reason);
    }
    Survey survey{blank_row(spec_, subject_.problem, subject_.variants[entry.job.id], options_,
                            session_.device())};
    record(standing, subject_.problem, {}, survey.row);
    // The length is only how the patterns were fed in.
    std::erase_if(survey.row.params,
                  [&](const auto& field) { return field.first == subject_.length_param; });
    if (survey.row.status == Status::wrong && standing.values_only) {
      survey.row.reason = fmt::format("{} of {} inputs are out of tolerance",
                                      standing.errors.failures, standing.errors.count);
    }
    for (const Errors& errors : errors_[entry.job.id]) {
      survey.binades.push_back(
          binade_of(binades_[survey.binades.size()], subject_.input().layout.type, errors));
    }
    return survey;
  }

  Session& session_;
  const Spec& spec_;
  const ElementwiseProblem& subject_;
  const RunOptions& options_;
  const std::vector<Patterns>& binades_;
  Tolerances tolerances_;
  std::vector<Piece> pieces_;
  std::vector<std::vector<Errors>> errors_;  // For each variant and binade.
};

}  // namespace

std::vector<Survey> survey(Session& session, const Spec& spec, const RunOptions& options,
                           const PatternChoice& choice,
                           const std::function<void(double done)>& progress) {
  const std::vector<ElementwiseProblem> problems = elementwise_problems(session, spec, options);
  std::vector<Survey> surveys;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    check_data_options(spec, problems[index].problem, options.data);
    const std::vector<Patterns> binades = binades_of(problems[index].input().layout.type, choice);
    if (binades.empty()) {
      throw UserError({"--range"}, "holds no value of the input's type");
    }
    const ElementwiseProblem subject = lengthened(
        session, spec, options, index, std::ranges::max(binades, {}, &Patterns::count).count);
    const auto part = [&](double done) {
      progress((static_cast<double>(index) + done) / static_cast<double>(problems.size()));
    };
    Surveyor(session, spec, subject, options, binades).run(part, surveys);
  }
  return surveys;
}

}  // namespace vkbench
