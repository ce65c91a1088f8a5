include(GNUInstallDirs)
set(appId org.signalbox.Signalbox)

install(TARGETS signalbox signalbox-cli)
install(TARGETS signalbox_backends LIBRARY DESTINATION ${pluginFolder})
install(FILES ${appId}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${appId}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../resources/icons/signalbox.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        RENAME ${appId}.svg)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/signalbox RENAME copyright)

# Debian wants these compressed, and without a time stamp.
find_program(GZIP gzip)
function(signalbox_install_compressed file destination)
    configure_file(${file} ${file} @ONLY)
    execute_process(COMMAND ${GZIP} -9nf ${CMAKE_CURRENT_BINARY_DIR}/${file} COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file}.gz DESTINATION ${destination})
endfunction()
if(GZIP)
    signalbox_install_compressed(signalbox.1 ${CMAKE_INSTALL_MANDIR}/man1)
    signalbox_install_compressed(signalbox-cli.1 ${CMAKE_INSTALL_MANDIR}/man1)
    signalbox_install_compressed(changelog ${CMAKE_INSTALL_DATADIR}/doc/signalbox)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME signalbox)
set(CPACK_PACKAGE_CONTACT "The Signalbox authors <signalbox@example.org>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop window on GitHub Actions")
set(CPACK_PACKAGE_DESCRIPTION
"Signalbox joins a repository's workflow files with its live runs. It draws
pipelines and matrix grids, opens logs at the cause of a failure, tracks
release candidates, finds faulty runners and edits matrix axes.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
    WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which no look at the programs can find.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, fonts-inter, fonts-jetbrains-mono, libqt6sql6-sqlite, libqt6svg6, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gh, qt6-wayland")
include(CPack)
