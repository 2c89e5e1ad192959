#include "sweep/survey.h"

#include <fmt/format.h>

#include <algorithm>

#include "numerics/parallel.h"
#include "sweep/elementwise.h"
#include "sweep/problem_run.h"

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
  const std::size_t size = input.encoding.bytes_for(1);
  const auto write = size == 4   ? write_patterns<std::uint32_t>
                     : size == 2 ? write_patterns<std::uint16_t>
                                 : write_patterns<std::uint8_t>;
  const auto fill = [&, write, start](const Targets& tensors) {
    write(patterns, start, tensors.at(input.name).view->bytes);
  };
  return {.input = "every", .fill = fill, .judged = patterns.count - start};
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
                .worst_got = static_cast<double>(errors.largest.got),
                .worst_expected = static_cast<double>(errors.largest.expected),
                .failures = errors.failures,
                .wrong_specials = errors.wrong_specials};
  if (errors.failures > 0) {
    std::tie(binade.failing_low, binade.failing_high) =
        std::minmax({input(errors.first_failure), input(errors.last_failure)});
  }
  return binade;
}

// `errors` has those of each piece, as far as the variant got.
Survey survey_of(Row row, const VariantResult& result, const ElementwiseProblem& subject,
                 const std::vector<Patterns>& binades, const std::vector<Piece>& pieces,
                 const std::vector<Errors>& errors) {
  if (result.preparation.spec_at_fault) {
    throw UserError(result.preparation.reason);
  }
  record(result, subject.problem, {}, row);
  // The length is only how the patterns were fed in.
  std::erase_if(row.params, [&](const auto& field) { return field.first == subject.length_param; });
  if (row.status == Status::wrong && result.values_only) {
    row.reason = fmt::format("{} of {} inputs are out of tolerance", result.errors.failures,
                             result.errors.count);
  }
  std::vector<Errors> totals;
  for (std::size_t index = 0; index < errors.size(); ++index) {
    totals.resize(pieces[index].binade + 1);
    totals.back() += shifted(errors[index], pieces[index].start);
  }
  Survey survey{std::move(row)};
  for (const Errors& total : totals) {
    survey.binades.push_back(
        binade_of(binades[survey.binades.size()], subject.input().encoding.type, total));
  }
  return survey;
}

// Runs a problem's variants on every binade.
std::vector<Survey> survey_problem(Session& session, const Spec& spec,
                                   const ElementwiseProblem& subject, RunOptions options,
                                   const std::vector<Patterns>& binades,
                                   const std::function<void(double)>& progress) {
  check_memory(subject.problem, Tolerances(spec, subject.variants), session.device());
  std::vector<Piece> pieces;
  std::vector<Source> sources;
  for (std::size_t binade = 0; binade < binades.size(); ++binade) {
    for (std::uint64_t start = 0; start < binades[binade].count; start += subject.length()) {
      pieces.push_back({binade, start});
      sources.push_back(source_of(binades[binade], start, subject.input()));
    }
  }
  std::vector<std::vector<Errors>> errors(subject.variants.size());
  std::vector<Survey> surveys(subject.variants.size());
  const auto judged = [&](std::size_t variant, std::size_t piece, const Errors& found) {
    errors[variant].resize(piece);
    errors[variant].push_back(found);
  };
  const auto settled = [&](std::size_t variant, const Entry& entry) {
    surveys[variant] = survey_of(
        blank_row(spec, subject.problem, subject.variants[variant], options, session.device()),
        entry.result, subject, binades, pieces, errors[variant]);
  };
  options.timed = false;
  ProblemRun(session, spec, subject.problem, subject.variants, options, std::move(sources))
      .run(subject.variants, {.settled = settled, .progress = progress, .judged = judged});
  return surveys;
}

}  // namespace

std::vector<Survey> survey(Session& session, const Spec& spec, const RunOptions& options,
                           const PatternChoice& choice,
                           const std::function<void(double done)>& progress) {
  const std::vector<ElementwiseProblem> problems = elementwise_problems(session, spec, options);
  std::vector<Survey> surveys;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    check_data_options(spec, problems[index].problem, options.data);
    const std::vector<Patterns> binades = binades_of(problems[index].input().encoding.type, choice);
    if (binades.empty()) {
      throw UserError({"--range"}, "holds no value of the input's type");
    }
    const ElementwiseProblem subject = lengthened(
        session, spec, options, index, std::ranges::max(binades, {}, &Patterns::count).count);
    const auto part = [&](double done) {
      progress((static_cast<double>(index) + done) / static_cast<double>(problems.size()));
    };
    std::ranges::move(survey_problem(session, spec, subject, options, binades, part),
                      std::back_inserter(surveys));
  }
  return surveys;
}

}  // namespace vkbench
