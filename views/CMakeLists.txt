add_library(signalbox_views STATIC)
signalbox_sources(signalbox_views ${CMAKE_CURRENT_SOURCE_DIR} widget_headers)
target_link_libraries(signalbox_views PUBLIC signalbox_graph signalbox_model Qt6::Widgets)
