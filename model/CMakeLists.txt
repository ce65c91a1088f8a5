find_package(yaml-cpp 0.7 REQUIRED)
# It is nearly half the time of reading workflows, and a tenth faster when linked statically.
find_library(YAML_CPP_STATIC libyaml-cpp.a)
if(YAML_CPP_STATIC)
    set(YAML_CPP_LIBRARIES ${YAML_CPP_STATIC})
endif()
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

add_library(signalbox_model STATIC)
signalbox_sources(signalbox_model ${CMAKE_CURRENT_SOURCE_DIR} core_headers)
target_link_libraries(signalbox_model
    PUBLIC Qt6::Core
    PRIVATE signalbox_resources Qt6::Sql PkgConfig::RE2 nlohmann_json::nlohmann_json ${YAML_CPP_LIBRARIES})
