# Every file in a subfolder is compiled in, as :/FOLDER/FILE.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER files INCLUDE REGEX "/")
add_library(signalbox_resources OBJECT)
set_target_properties(signalbox_resources PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)
target_link_libraries(signalbox_resources PRIVATE Qt6::Core)
qt_add_resources(signalbox_resources signalbox PREFIX / FILES ${files})
# Nothing refers to them by name, so a linker would leave them out of a static library.
target_link_libraries(signalbox_resources INTERFACE $<TARGET_OBJECTS:signalbox_resources>)
