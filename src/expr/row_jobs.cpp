#include "expr/row_jobs.h"

#include <algorithm>
#include <cmath>

#include "expr/accumulator.h"
#include "numerics/blas.h"
#include "numerics/parallel.h"
#include "numerics/sort.h"

namespace vkbench::tiles {
namespace {

double count_of(const Array& array) { return static_cast<double>(element_count(array.shape)); }

// `run` takes the first positions of a row of `source` and of that row of `target`.
Job job_by_rows(const Array& source, Array& target, double work_of_element,
                std::function<void(std::int64_t, std::int64_t)> run) {
  const std::size_t rank = source.shape.size();
  return {.target = &target,
          .reads = {{&source, same_axes(rank - 1, rank)}},
          .run =
              [&source, &target, run = std::move(run)](Box box) {
                box.pop_back();
                for_each_in(box, static_cast<double>(source.shape.back()), [&](const Shape& row) {
                  run(position_of(row, source.shape), position_of(row, target.shape));
                });
              },
          .work = count_of(target) * work_of_element,
          .needs_whole_rows = true};
}

Job::Read read_of_operand(const Array& operand, const Array& product) {
  Job::Read read{&operand, AxisMap(operand.shape.size())};
  for (std::size_t axis = 0; axis < product.shape.size(); ++axis) {
    read.axes[axis] =
        operand.shape[axis] == product.shape[axis] ? std::optional(axis) : std::nullopt;
  }
  return read;
}

Rows<const double> rows_of(const Array& operand, Shape corner, std::int64_t count) {
  for (std::size_t axis = 0; axis < corner.size(); ++axis) {
    corner[axis] = std::min(corner[axis], operand.shape[axis] - 1);
  }
  return {operand.at<const double>(position_of(corner, operand.shape)), count,
          operand.shape.back()};
}

// Tiles of a fixed size, each on one thread, so that results don't depend on the number of threads.
void multiply(const Array& a, const Array& b, const Array& product, const Box& box) {
  constexpr std::int64_t kRows = 256;
  constexpr std::int64_t kColumns = 512;
  const std::size_t outer = box.size() - 2;
  const auto tile_of = [](Range range, std::int64_t size, std::int64_t tile) {
    return Range{range.start + tile * size, std::min(size, range.count - tile * size)};
  };
  Box tiles = box;
  tiles[outer] = {0, (box[outer].count - 1) / kRows + 1};
  tiles.back() = {0, (box.back().count - 1) / kColumns + 1};
  const auto work = static_cast<double>(std::min(box[outer].count, kRows) *
                                        std::min(box.back().count, kColumns) * a.shape.back());
  for_each_in(tiles, work, [&](Shape at) {
    const Range rows = tile_of(box[outer], kRows, at[outer]);
    const Range columns = tile_of(box.back(), kColumns, at.back());
    at[outer] = rows.start;
    at.back() = columns.start;
    multiply_rows(
        rows_of(a, at, rows.count), rows_of(b, at, columns.count), a.shape.back(),
        {product.at<double>(position_of(at, product.shape)), rows.count, product.shape.back()});
  });
}

}  // namespace

Job matrix_product_job(const Array& a, const Array& b, Array& product) {
  return {.target = &product,
          .reads = {read_of_operand(a, product), read_of_operand(b, product)},
          .run = [&a, &b, &product](const Box& box) { multiply(a, b, product, box); },
          .work = count_of(product) * static_cast<double>(a.shape.back())};
}

Job running_total_job(Op op, const Array& terms, Array& totals) {
  return job_by_rows(terms, totals, 1, [op, &terms, &totals](std::int64_t from, std::int64_t to) {
    accumulate_each(op, std::span(terms.at<const double>(from), terms.shape.back()),
                    totals.at<double>(to));
  });
}

Job sorting_job(Op op, const Array& keys, Array& sorted) {
  constexpr std::size_t kGrain = 1 << 16;
  const std::int64_t length = keys.shape.back();
  return job_by_rows(keys, sorted, std::log2(static_cast<double>(length) + 1),
                     [op, length, &keys, &sorted](std::int64_t from, std::int64_t to) {
                       const std::vector<Ranked> order = sorted_places(
                           keys.type, std::span(keys.at(from), length * sizeof(double)));
                       // A 64-bit integer passes through a double's bits unchanged.
                       const double* const given = keys.at<const double>(from);
                       auto* const out = sorted.at<double>(to);
                       parallel_pieces(length, kGrain, [&](std::size_t begin, std::size_t end) {
                         for (std::size_t rank = begin; rank < end; ++rank) {
                           out[rank] = op == Op::sort_over ? given[order[rank].place]
                                                           : static_cast<double>(order[rank].place);
                         }
                       });
                     });
}

}  // namespace vkbench::tiles
