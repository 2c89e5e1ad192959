#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "base/text.h"
#include "report/figures.h"
#include "report/sections.h"

namespace vkbench {
namespace {

constexpr std::size_t kMostNotes = 8;

// Names every one of the rows in few words: what they share, then what varies. Where they make up
// all combinations that is "a=1,2 b=3,4", and otherwise "a/b = 1/3 2/4".
std::string describe_together(const Rows& rows, bool with_params) {
  std::vector<Fields> settings;
  std::vector<std::string> names;
  for (const Row* row : rows) {
    Fields& fields = settings.emplace_back(with_params ? row->params : Fields{});
    fields.insert(fields.end(), row->tunables.begin(), row->tunables.end());
    add_names(names, fields);
  }
  Fields shared;
  Fields varied;
  double combinations = 1;
  for (const std::string& name : names) {
    std::set<std::string_view> seen;
    std::string list;
    for (const Fields& fields : settings) {
      if (const std::string_view value = value_of(fields, name); seen.insert(value).second) {
        list.append(list.empty() ? "" : ",").append(value);
      }
    }
    (seen.size() == 1 ? shared : varied).emplace_back(name, list);
    combinations *= static_cast<double>(seen.size());
  }
  if (combinations <= static_cast<double>(rows.size())) {
    shared.insert(shared.end(), varied.begin(), varied.end());
    return describe(shared);
  }
  std::string text = describe(shared);
  const auto put_tuple = [&](const auto& part) {
    for (const auto& field : varied) {
      text += &field != &varied.front() ? "/" : text.empty() ? "" : " ";
      text += part(field.first);
    }
  };
  put_tuple([](std::string_view name) { return name; });
  text += " =";
  for (const Fields& fields : settings) {
    put_tuple([&](std::string_view name) { return value_of(fields, name); });
  }
  return text;
}

}  // namespace

Document failure_section(const Rows& rows, bool name_problems) {
  const bool names_devices = std::ranges::any_of(
      rows, [&](const Row* row) { return row->device != rows.front()->device; });
  Document document;
  for (const Status status : {Status::wrong, Status::error, Status::unsupported}) {
    Rows failed;
    std::ranges::copy_if(rows, std::back_inserter(failed),
                         [&](const Row* row) { return row->status == status; });
    const auto cause = [](const Row* row) {
      return fmt::format("{}\n{}\n{}", row->op, row->kernel, row->reason);
    };
    for (const Rows& alike : group_by(failed, cause)) {
      const Row& first = *alike.front();
      std::string subject =
          name_problems && first.op != first.kernel ? first.op + ' ' + first.kernel : first.kernel;
      Rows distinct;
      for (const Rows& same : group_by(alike, [](const Row* row) { return key_of(*row); })) {
        distinct.push_back(same.front());
      }
      if (const std::string settings = describe_together(distinct, name_problems);
          !settings.empty()) {
        subject += ' ' + settings;
      }
      if (names_devices) {
        std::vector<std::string> devices;
        for (const Row* row : alike) {
          add_once(devices, row->device);
        }
        subject += fmt::format(", on {}", fmt::join(devices, ", "));
      }
      if (alike.size() > 1) {
        subject +=
            fmt::format(" ({})", counted(alike.size(), name_problems ? "result" : "variant"));
      }
      document.emplace_back(
          Callout{std::string(name_of(status)), subject, first.reason, first.replay});
    }
  }
  return document;
}

Document note_section(const Rows& rows) {
  Rows noted;
  std::ranges::copy_if(rows, std::back_inserter(noted), [](const Row* row) {
    return row->status == Status::ok && !row->reason.empty();
  });
  const std::vector<Rows> notes = group_by(noted, [](const Row* row) { return row->reason; });
  Document document;
  for (const Rows& alike : notes) {
    if (document.size() == kMostNotes) {
      document.emplace_back(
          Paragraph{fmt::format("The CSV has {} in its reason column.",
                                counted(notes.size() - kMostNotes, "more note"))});
      break;
    }
    std::vector<std::string_view> kernels;
    for (const Rows& kernel : group_by(alike, [](const Row* row) { return row->kernel; })) {
      kernels.emplace_back(kernel.front()->kernel);
    }
    document.emplace_back(
        Paragraph{fmt::format("Note on {}: {}", fmt::join(kernels, ", "), alike.front()->reason)});
  }
  return document;
}

}  // namespace vkbench
