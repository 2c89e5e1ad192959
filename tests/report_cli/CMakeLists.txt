vkbench_tests(report_cli LABEL device LIBRARIES vkbench_report)
