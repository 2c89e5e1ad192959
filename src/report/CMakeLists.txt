find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_file(VKBENCH_CHART_JS NAMES chart.min.js chart.umd.js REQUIRED
  PATHS /usr/share/javascript/chart.js DOC "Chart.js 3 or 4, for the HTML report")

vkbench_layer(report USES result
  LIBRARIES benchmark::benchmark nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(assets ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)
add_custom_command(OUTPUT ${assets}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${assets} -DCHART_JS=${VKBENCH_CHART_JS}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/page/embed.cmake
  DEPENDS ${page_files} ${VKBENCH_CHART_JS} VERBATIM)
target_sources(vkbench_report PRIVATE ${assets})
