// The machine's steps in which the lanes of a subgroup work together.
#include <bit>
#include <limits>

#include "numerics/vectorised.h"
#include "sim/run/machine.h"

namespace vkbench::sim {

// Visits the busy lanes of each aligned run of `size` that has any.
template <class Visit>
void Machine::for_clusters(std::uint32_t size, const Visit& visit) {
  for (auto first = lanes_.begin(); first != lanes_.end();) {
    const auto last = std::find_if(first, lanes_.end(), [&](Lane lane) {
      return std::uint32_t{lane} >= (*first | (size - 1)) + 1;
    });
    visit(std::span<const Lane>(first, last));
    first = last;
  }
}

void Machine::execute(const Step& step, const step::Shuffle& /*action*/) {
  const std::uint32_t size = program_.target.subgroup_size;
  const std::uint32_t* const wanted = registers_.values<std::uint32_t>(step.in[1]);
  const bool is_dense_run = is_dense(lanes_);
  work_ += 8 * lanes_.size();
  definedness_.assign(step.out[0], lanes_, step.masked, [&](Lane lane) {
    const auto from = static_cast<Lane>((lane & ~(size - 1)) | (wanted[lane] & (size - 1)));
    const bool is_busy =
        wanted[lane] < size && (is_dense_run ? from >= lanes_.front() && from <= lanes_.back()
                                             : std::ranges::binary_search(lanes_, from));
    registers_.set(step.out[0], lane, registers_.get(step.in[0], is_busy ? from : lane));
    const OriginId of_choice = definedness_.read(step.in[1], lane, step);
    return of_choice != kDefined ? of_choice
           : is_busy             ? definedness_.read(step.in[0], from, step)
                                 : definedness_.begin({Cause::inactive_lane, step.source, lane});
  });
}

template <class Bits>
void Machine::reduce(const Step& step, const step::Reduce& action, std::span<const Lane> cluster) {
  constexpr std::size_t kMostLanes = 128;
  const Bits* const in = registers_.values<Bits>(step.in[0]);
  Bits* const out = registers_.values<Bits>(step.out[0]);
  const bool is_exclusive = action.mode == spv::GroupOperationExclusiveScan;
  const bool scans = is_exclusive || action.mode == spv::GroupOperationInclusiveScan;
  std::array<Bits, kMostLanes> values;
  OriginId origin = kDefined;
  for (std::size_t at = 0; at < cluster.size(); ++at) {
    const Lane lane = cluster[at];
    values.at(at) = in[lane];
    const OriginId before = origin;
    origin = origin != kDefined ? origin : definedness_.read(step.in[0], lane, step);
    if (!scans) {
      continue;
    }
    if (at > 0) {
      action.kernel(&values[at], &values[at - 1], &in[lane], nullptr, 1);
    }
    out[lane] = !is_exclusive ? values[at]
                : at > 0      ? values[at - 1]
                              : registers_.values<Bits>(step.in[1])[lane];
    origins_[lane] = is_exclusive ? before : origin;
  }
  if (scans) {
    return;
  }
  // In a tree, as GPUs do it.
  for (std::size_t left = cluster.size(); left > 1; left -= left / 2) {
    action.kernel(values.data(), values.data(), &values[left - left / 2], nullptr, left / 2);
  }
  for (const Lane lane : cluster) {
    out[lane] = values[0];
    origins_[lane] = origin;
  }
}

void Machine::execute(const Step& step, const step::Reduce& action) {
  work_ += 16 * lanes_.size();
  for_clusters(action.cluster, [&](std::span<const Lane> cluster) {
    Registers::with_bits(step.out[0],
                         [&]<class Bits>(Bits) { reduce<Bits>(step, action, cluster); });
  });
  definedness_.assign(step.out[0], lanes_, step.masked, [&](Lane lane) { return origins_[lane]; });
}

// An element of the result is undefined only if its own row of A, column of B or element of C is.
template <class Element, class Sum>
void Machine::multiply(const Step& step, const step::MatrixProduct& action,
                       std::size_t first_lane) {
  const std::size_t size = program_.target.subgroup_size;
  const std::size_t m = action.m, n = action.n, k = action.k;
  std::vector<Sum> elements(step.in.size() * size);
  std::vector<OriginId> origins(elements.size());
  for (std::size_t index = 0; index < step.in.size(); ++index) {
    const Element* const lanes = registers_.values<Element>(step.in[index]) + first_lane;
    std::reverse_copy(lanes, lanes + size, &elements[index * size]);
    for (std::size_t lane = 0; lane < size; ++lane) {
      origins[(index + 1) * size - 1 - lane] =
          definedness_.read(step.in[index], static_cast<Lane>(first_lane + lane), step);
    }
  }
  const std::size_t b = m * k;
  const std::size_t c = b + k * n;
  vectorised([=, values = elements.data(), ids = origins.data()] {
    for (std::size_t row = 0; row < m; ++row) {
      for (std::size_t inner = 0; inner < k; ++inner) {
        each_lane(n, [=, factor = values[row * k + inner],
                      id = ids[row * k + inner]](std::size_t column) {
          values[c + row * n + column] += factor * values[b + inner * n + column];
          ids[c + row * n + column] =
              std::max(ids[c + row * n + column], std::max(id, ids[b + inner * n + column]));
        });
      }
    }
  });
  using Range = std::numeric_limits<Element>;
  for (std::size_t at = 0; at < m * n; ++at) {
    const auto lane = static_cast<Lane>(first_lane + (~at & (size - 1)));
    const Register out = step.out[at >> std::countr_zero(size)];
    const Sum sum = elements[c + at];
    registers_.values<Element>(out)[lane] = static_cast<Element>(
        action.saturates ? std::clamp<Sum>(sum, Range::lowest(), Range::max()) : sum);
    definedness_.set(out, lane, origins[c + at]);
  }
}

void Machine::execute(const Step& step, const step::MatrixProduct& action) {
  const std::uint32_t size = program_.target.subgroup_size;
  for_clusters(size, [&](std::span<const Lane> subgroup) {
    work_ += std::uint64_t{action.m} * action.n * action.k + 8 * step.in.size() * size;
    if (subgroup.size() < size) {
      findings_.add(FaultKind::undefined_behavior, Cause::partial_subgroup, {},
                    {witness(Action::computes, step.source, subgroup.front())});
    } else if (action.of_integers) {
      multiply<std::int32_t, std::int64_t>(step, action, subgroup.front());
    } else {
      multiply<float, double>(step, action, subgroup.front());
    }
  });
}

}  // namespace vkbench::sim
