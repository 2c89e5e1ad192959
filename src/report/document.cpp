#include "report/document.h"

#include <algorithm>

namespace vkbench {

void Grid::drop_empty_columns() {
  for (std::size_t column = columns.size(); column-- > 0;) {
    if (std::ranges::all_of(rows, [&](const auto& row) { return row[column].empty(); })) {
      const auto offset = static_cast<std::ptrdiff_t>(column);
      columns.erase(columns.begin() + offset);
      for (auto& row : rows) {
        row.erase(row.begin() + offset);
      }
    }
  }
}

}  // namespace vkbench
