#include "report/html.h"

#include <fmt/format.h>

#include <span>

#include "report/figures.h"
#include "report/page_assets.h"
#include "result/values.h"

namespace vkbench {
namespace {

// The table below the summary has them all.
constexpr std::size_t kMostFindings = 20;

// Enough for an element's text, which is the only place that a user's text goes.
std::string without_markup(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (const char c : text) {
    c == '<' ? out += "&lt;" : c == '&' ? out += "&amp;" : out += c;
  }
  return out;
}

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, without_markup(printable(text)));
}

std::string html_of(const Heading& heading) {
  return element("h2", heading.title) + element("p", heading.subtitle, " class=quiet");
}

std::string html_of(const Paragraph& paragraph) { return element("p", paragraph.text); }

std::string html_of(const Callout& callout) {
  return fmt::format("<div class=finding>{} {}{}{}</div>", element("b", callout.label),
                     element("span", callout.subject), element("p", callout.detail),
                     element("code", callout.command));
}

std::string html_of(const Grid& grid) {
  const auto align = [&](std::size_t i) {
    return grid.columns[i].is_number ? " class=number" : "";
  };
  std::string out = "<div class='scroll summary'><table><thead><tr>";
  for (std::size_t i = 0; i < grid.columns.size(); ++i) {
    out += element("th", grid.columns[i].title, align(i));
  }
  out += "</thead>";
  for (const auto& row : grid.rows) {
    out += "\n<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      out += element("td", row[i], align(i));
    }
  }
  return out + "</table></div>";
}

}  // namespace

std::string to_html(const Document& summary, bool passed, std::string_view csv) {
  const auto& verdict = std::get<Heading>(summary.front());
  std::string body;
  std::size_t findings = 0;
  for (const Passage& passage : std::span(summary).subspan(1)) {
    if (!std::holds_alternative<Callout>(passage) || ++findings <= kMostFindings) {
      body += std::visit([](const auto& each) { return html_of(each); }, passage) + '\n';
    }
  }
  if (findings > kMostFindings) {
    body +=
        element("p", grouped_digits(findings - kMostFindings) + " more are in the table below.");
  }
  return fmt::format(
      fmt::runtime(page_asset::frame),
      fmt::arg("title", element("title", "vkbench: " + verdict.title)),
      fmt::arg("style", page_asset::style), fmt::arg("outcome", passed ? "passed" : "failed"),
      fmt::arg("verdict", element("h1", verdict.title) + element("p", verdict.subtitle)),
      fmt::arg("summary", body), fmt::arg("csv", without_markup(csv)),
      fmt::arg("chart_library", page_asset::chart_library), fmt::arg("script", page_asset::script));
}

}  // namespace vkbench
