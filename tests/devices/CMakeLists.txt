vkbench_tests(devices LABEL device LIBRARIES vkbench_result)

add_library(mock_driver MODULE driver/mock_driver.cpp)
target_link_libraries(mock_driver PRIVATE vulkan_headers ${CMAKE_DL_LIBS})
vkbench_compile_options(mock_driver -Og)
add_dependencies(test_devices mock_driver)

find_library(lavapipe vulkan_lvp HINTS ${VKBENCH_TEST_DRIVER}/lib NO_CACHE REQUIRED)
target_compile_definitions(mock_driver PRIVATE VKBENCH_LAVAPIPE="${lavapipe}")
# The tests take only drivers with "lvp" in their name.
set(manifest ${CMAKE_CURRENT_BINARY_DIR}/mock_lvp.json)
file(GENERATE OUTPUT ${manifest} CONTENT [[{"file_format_version": "1.0.0",
  "ICD": {"library_path": "$<TARGET_FILE:mock_driver>", "api_version": "1.4.0"}}]])
target_compile_definitions(test_devices PRIVATE VKBENCH_MOCK_DRIVER="${manifest}")
