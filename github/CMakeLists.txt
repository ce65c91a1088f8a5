find_package(CURL 7.87 REQUIRED)
find_package(Qt6 OPTIONAL_COMPONENTS DBus)
find_package(Qt6Keychain REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(signalbox_github STATIC)
signalbox_sources(signalbox_github ${CMAKE_CURRENT_SOURCE_DIR} core_headers)
target_link_libraries(signalbox_github
    PUBLIC signalbox_model
    PRIVATE CURL::libcurl nlohmann_json::nlohmann_json PkgConfig::HTTPLIB qt6keychain)
