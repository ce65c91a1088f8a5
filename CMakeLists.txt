cmake_minimum_required(VERSION 3.25)
project(Signalbox VERSION 0.2.0 DESCRIPTION "A desktop window on GitHub Actions" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# One level less, and CPack would take the plugin for a system library.
set(pluginFolder lib/signalbox/plugins)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql Test Widgets)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)

find_program(CCACHE ccache)
if(CCACHE)
    # These settings let ccache work with precompiled headers, and across checkouts.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8)
else()
    add_compile_options(-pthread -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                        -Wnon-virtual-dtor -Woverloaded-virtual)
endif()
if(LINUX)
    # Qt wants position-independent code, in which a function could otherwise be replaced and so is never inlined.
    add_compile_options(-fno-semantic-interposition)
    add_link_options(LINKER:--as-needed)
endif()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # The first takes a source in a unity file for a header; the second misreads std::optional when optimising.
    add_compile_options(-Wno-subobject-linkage -Wno-maybe-uninitialized)
endif()
add_compile_definitions(QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_CAST_FROM_BYTEARRAY QT_NO_URL_CAST_FROM_STRING
                        QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)
include_directories(${PROJECT_SOURCE_DIR})

# One precompiled header without Qt Gui and one with Widgets, shared by all targets.
function(signalbox_precompiled name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "LINK;HEADERS")
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC OFF UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(${name} PRIVATE ${ARG_LINK})
    target_precompile_headers(${name} PRIVATE ${ARG_HEADERS})
endfunction()
set(coreHeaders <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span> <stop_token>
    <unordered_map> <variant> <vector> <QAbstractItemModel> <QCoreApplication> <QDateTime> <QDir> <QHash> <QObject>
    <QSet> <QStringList> <QTimer> <QUrl>)
signalbox_precompiled(core_headers LINK Qt6::Core HEADERS ${coreHeaders})
signalbox_precompiled(widget_headers LINK Qt6::Widgets HEADERS ${coreHeaders} <QAbstractScrollArea> <QAction>
    <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QMenu> <QMouseEvent> <QPainter>
    <QPainterPath> <QPushButton> <QScrollBar> <QStyledItemDelegate> <QTreeView>)

# Gives `target` every source below `folder`, but for a `main` or a plugin.
# In a unity build each subfolder is one translation unit.
function(signalbox_sources target folder headers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "^main\\.cpp$|^plugin/")
    list(TRANSFORM sources PREPEND ${folder}/)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(REPLACE "/" "-" group ${parent})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

add_subdirectory(resources)
add_subdirectory(model)
add_subdirectory(graph)
add_subdirectory(github)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(installer)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
