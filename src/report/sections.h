#pragma once

#include <span>

#include "report/document.h"
#include "report/groups.h"
#include "result/survey.h"

// The parts from which the terminal, Markdown and HTML reports are put together.
namespace vkbench {

// "Failed: 118 ok, 2 wrong", over the devices.
Heading verdict_heading(const Rows& rows);
// The best variant for each problem that has a timed one.
Document winner_section(const std::vector<Rows>& problems);

Rows rows_of(std::span<const Survey> surveys);
// A line for each survey.
Grid survey_overview(std::span<const Survey> surveys);

// One problem's best rows, without its failures.
Document ranking_section(const Rows& problem);
// A line for each kernel, without the failures.
Document check_section(const Rows& rows);
Document survey_section(const Survey& survey);

// Every row that is not `ok`, those with one reason together. Under a problem's heading there is no
// need to name the problem.
Document failure_section(const Rows& rows, bool name_problems);
// What `ok` rows have to say, each thing once.
Document note_section(const Rows& rows);

}  // namespace vkbench
