find_package(CLI11 2.1 REQUIRED)

add_library(signalbox_startup STATIC)
signalbox_sources(signalbox_startup ${CMAKE_CURRENT_SOURCE_DIR}/startup core_headers)
target_compile_definitions(signalbox_startup PRIVATE SIGNALBOX_VERSION="${PROJECT_VERSION}")
target_link_libraries(signalbox_startup PUBLIC signalbox_github PRIVATE CLI11::CLI11)

add_executable(signalbox-cli cli/main.cpp)
signalbox_sources(signalbox-cli ${CMAKE_CURRENT_SOURCE_DIR}/cli core_headers)
target_link_libraries(signalbox-cli PRIVATE signalbox_startup signalbox_graph nlohmann_json::nlohmann_json)

# A library, so that tests drive the real window.
add_library(signalbox_window STATIC)
signalbox_sources(signalbox_window ${CMAKE_CURRENT_SOURCE_DIR}/window widget_headers)
target_link_libraries(signalbox_window PUBLIC signalbox_startup signalbox_views)

add_executable(signalbox WIN32 window/main.cpp)
target_precompile_headers(signalbox REUSE_FROM widget_headers)
target_link_libraries(signalbox PRIVATE signalbox_window)
