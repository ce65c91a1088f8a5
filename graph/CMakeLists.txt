pkg_check_modules(GRAPHVIZ REQUIRED IMPORTED_TARGET libgvc libcgraph)
# Linking the one plugin spares Graphviz its search for all of them, which costs more than a layout.
find_library(DOT_LAYOUT gvplugin_dot_layout REQUIRED HINTS ${GRAPHVIZ_libgvc_LIBDIR} PATH_SUFFIXES graphviz)

add_library(signalbox_graph STATIC)
signalbox_sources(signalbox_graph ${CMAKE_CURRENT_SOURCE_DIR} core_headers)
target_link_libraries(signalbox_graph PUBLIC signalbox_model PRIVATE PkgConfig::GRAPHVIZ ${DOT_LAYOUT})
