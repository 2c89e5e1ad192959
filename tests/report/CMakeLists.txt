find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
vkbench_tests(report LABEL host
  LIBRARIES vkbench_report nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(test_report PRIVATE VKBENCH_C_COMPILER="${CMAKE_C_COMPILER}")
