#include "expr/blocks.h"

#include "expr/evaluator.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

enum class Direction : std::uint8_t { decode, encode };

void convert(const BlockFormat& format, Direction direction, std::int64_t count, std::byte* blocks,
             std::byte* values) {
  constexpr std::int64_t kElementsAtOnce = 1 << 18;
  const BlockType& type = format.type;
  const std::size_t value_bytes = type.elements * sizeof(float);
  parallel_pieces(
      count, 1 + kElementsAtOnce / type.elements, [&](std::size_t begin, std::size_t end) {
        const auto piece = static_cast<std::int64_t>(end - begin);
        const TensorView byte{DType::u8,
                              {piece, type.bytes},
                              std::span(blocks + begin * type.bytes, piece * type.bytes)};
        const TensorView value{DType::f32,
                               {piece, type.elements},
                               std::span(values + begin * value_bytes, piece * value_bytes)};
        Scope scope = format.scope;
        scope["blocks"] = piece;
        Evaluator evaluator(std::move(scope));
        if (direction == Direction::decode) {
          evaluator.bind("byte", byte);
          evaluator.add(format.decode, {{"value", {value}}}).run();
        } else {
          evaluator.bind("value", value);
          evaluator.add(format.encode, {{"byte", {byte}}}).run();
        }
      });
}

// Each array is the job's target or is read by it.
tiles::Job converting_job(const BlockFormat& format, Direction direction,
                          const tiles::Array& blocks, const tiles::Array& values) {
  const auto run = [&format, direction, &blocks, &values](const tiles::Box& box) {
    // The box is whole from some axis on, so it is a few runs of blocks.
    std::size_t outer = box.size() - 1;
    std::int64_t length = box.back().count;
    while (outer > 0 && box[outer].count == values.shape[outer]) {
      length *= box[--outer].count;
    }
    tiles::Box starts(box.begin(), box.begin() + static_cast<std::ptrdiff_t>(outer));
    starts.push_back({box[outer].start, 1});
    tiles::for_each_in(starts, static_cast<double>(length), [&](const Shape& start) {
      const std::int64_t first = tiles::position_of(start, values.shape);
      const BlockType& type = format.type;
      convert(format, direction, length / type.elements,
              blocks.elements + first / type.elements * type.bytes, values.at(first));
    });
  };
  const std::size_t rank = values.shape.size();
  return {
      .where = format.decode.where(),
      .reads = {{direction == Direction::decode ? &blocks : &values, tiles::same_axes(rank, rank)}},
      .run = run,
      .needs_whole_rows = true};
}

}  // namespace

void decode_blocks(const BlockFormat& format, std::span<const std::byte> blocks,
                   std::span<std::byte> values) {
  // A view can be written through, but decoding only reads this one.
  convert(format, Direction::decode, std::ssize(blocks) / format.type.bytes,
          const_cast<std::byte*>(blocks.data()), values.data());
}

namespace tiles {

Job decoding_job(const BlockFormat& format, const Array& blocks, Array& values) {
  Job job = converting_job(format, Direction::decode, blocks, values);
  job.target = &values;
  job.is_optional = true;
  return job;
}

Job encoding_job(const BlockFormat& format, const Array& values, Array& blocks) {
  Job job = converting_job(format, Direction::encode, blocks, values);
  job.target = &blocks;
  return job;
}

}  // namespace tiles
}  // namespace vkbench
