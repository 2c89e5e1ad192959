# Writes OUTPUT, which defines what page_assets.h declares. Run as a script, with CHART_JS set.
set(source "#include \"report/page_assets.h\"\nnamespace vkbench::page_asset {\n")

macro(embed name)
  set(bytes "")
  foreach(file ${ARGN})
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} OUTPUT_VARIABLE path)
    file(READ ${path} hex HEX)
    string(APPEND bytes ${hex})
  endforeach()
  # Characters one by one, since some compilers limit the length of a string.
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
  string(APPEND source "constexpr char ${name}_bytes[] = {${bytes}};\n"
    "const std::string_view ${name}(${name}_bytes, sizeof ${name}_bytes);\n")
endmacro()

embed(frame frame.html)
embed(style style.css)
embed(script common.js table.js plot.js bandwidth.js charts.js heat_map.js main.js)
embed(chart_library ${CHART_JS})
file(WRITE ${OUTPUT} "${source}}\n")
