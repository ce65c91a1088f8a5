pkg_check_modules(GRAPHVIZ REQUIRED IMPORTED_TARGET libgvc libcgraph)

add_library(signalbox_graph STATIC)
signalbox_sources(signalbox_graph ${CMAKE_CURRENT_SOURCE_DIR} core_headers)
target_link_libraries(signalbox_graph PUBLIC signalbox_model PRIVATE PkgConfig::GRAPHVIZ)
