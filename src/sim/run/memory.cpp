#include "sim/run/memory.h"

#include <algorithm>

#include "base/align.h"
#include "base/text.h"

namespace vkbench::sim {

void Allowance::take(std::uint64_t bytes) {
  if ((taken_ += bytes) > most_) {
    throw CannotSimulate("the simulator would need more than " + format_bytes(most_) +
                         " of memory");
  }
}

Memory::Page& Memory::add_page(std::uint64_t index) {
  if (pages.empty()) {
    allowance->take(size / kPageBytes * sizeof(pages[0]));
    pages.resize(align_up(size, kPageBytes) / kPageBytes);
  }
  const std::uint64_t bytes = std::min(kPageBytes, size - index * kPageBytes);
  const std::uint64_t cells = ((bytes - 1) >> cell_shift) + 1;
  allowance->take(bytes + cells * sizeof(Stamp));
  Page& page = *(pages[index] = std::make_unique<Page>());
  page.bytes.resize(bytes);
  page.writes.resize(cells);
  if (!contents.empty()) {
    std::ranges::copy(contents.subspan(index * kPageBytes, bytes), page.bytes.begin());
  }
  if (!starts_defined) {
    std::ranges::fill(in_use(page, page.origins), kUnwritten);
  }
  for (std::size_t cell = 0; cell < cells && !given.empty(); ++cell) {
    const bool is_given =
        given[(index * kPageBytes + (cell << cell_shift)) / element_size] != std::byte{};
    page.origins[cell] = is_given ? kDefined : kUnwritten;
  }
  return page;
}

void Memory::clear() {
  for (const auto& page : pages) {
    if (page) {
      std::ranges::fill(page->bytes, std::byte{});
      std::ranges::fill(page->origins, starts_defined ? kDefined : kUnwritten);
    }
  }
}

}  // namespace vkbench::sim
