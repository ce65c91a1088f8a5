find_package(CURL 7.87 REQUIRED)
find_package(Qt6 OPTIONAL_COMPONENTS DBus)
find_package(Qt6Keychain REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

# It lies at the same place beside bin/ in the build folder and in an installation.
add_library(signalbox_backends MODULE)
signalbox_sources(signalbox_backends ${CMAKE_CURRENT_SOURCE_DIR}/plugin core_headers)
target_link_libraries(signalbox_backends PRIVATE Qt6::Core CURL::libcurl PkgConfig::HTTPLIB qt6keychain)
set_target_properties(signalbox_backends PROPERTIES PREFIX "" OUTPUT_NAME backends DEFINE_SYMBOL ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${pluginFolder})

add_library(signalbox_github STATIC)
signalbox_sources(signalbox_github ${CMAKE_CURRENT_SOURCE_DIR} core_headers)
target_compile_definitions(signalbox_github
    PRIVATE SIGNALBOX_PLUGIN="${pluginFolder}/$<TARGET_FILE_NAME:signalbox_backends>")
target_link_libraries(signalbox_github PUBLIC signalbox_model PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(signalbox_github signalbox_backends)
