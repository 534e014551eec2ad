# What `cmake --install` installs, in the components cli, server and console, and the Debian package of each.
include(GNUInstallDirs)

set(packaging "${PROJECT_SOURCE_DIR}/packaging")

# Installs a program with its man page and completion, and the licences of the Debian packages whose
# files are compiled into it.
function(waypost_install program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMPONENT;PACKAGE" EMBEDS)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${arg_COMPONENT})
    string(TOUPPER ${arg_COMPONENT} component)
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${arg_PACKAGE} PARENT_SCOPE)

    install(TARGETS ${program})

    # Made while installing, so that a build needs no Python and waits for none.
    set(made "${PROJECT_BINARY_DIR}/reference")
    install(CODE "execute_process(COMMAND python3 -B -m reference \"$<TARGET_FILE:${program}>\" \"${made}\"
        WORKING_DIRECTORY \"${packaging}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES "${made}/${program}.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${made}/${program}.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
        RENAME ${program})

    set(docs "${CMAKE_INSTALL_DATADIR}/doc/${arg_PACKAGE}")
    install(FILES "${packaging}/copyright" DESTINATION "${docs}")
    foreach(embedded libcli11-dev libexpected-dev libtomlplusplus-dev ${arg_EMBEDS})
        # Only Debian and its like keep them there.
        install(FILES "/usr/share/doc/${embedded}/copyright" DESTINATION "${docs}/licenses" RENAME ${embedded} OPTIONAL)
    endforeach()
endfunction()

waypost_install(waypostctl COMPONENT cli PACKAGE waypostctl)
# Laid out as in the repository, for the links between the pages.
set(manual "${CMAKE_INSTALL_DATADIR}/doc/waypost")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${manual}" COMPONENT cli)
install(DIRECTORY docs deploy DESTINATION "${manual}" COMPONENT cli)

waypost_install(waypostd COMPONENT server PACKAGE waypost-server EMBEDS uap-core)
install(FILES "${packaging}/waypost.service" DESTINATION lib/systemd/system COMPONENT server)
install(FILES "${packaging}/sysusers.conf" DESTINATION lib/sysusers.d RENAME waypost.conf COMPONENT server)
# Not straight into /etc, where each install would overwrite the admin's own.
install(FILES "${packaging}/waypost.toml" DESTINATION "${CMAKE_INSTALL_DATADIR}/waypost" COMPONENT server)

waypost_install(waypost COMPONENT console PACKAGE waypost-console EMBEDS uap-core bootstrap-icons)
install(FILES "${packaging}/waypost.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT console)
install(FILES "${packaging}/app.waypost.console.metainfo.xml"
    DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo" COMPONENT console)
install(FILES resources/icons/waypost.svg
    DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT console)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER Waypost CACHE STRING "Who answers for the packages, as NAME <ADDRESS>")
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "self-hosted URL shortener")

set(CPACK_DEBIAN_CLI_DESCRIPTION "The command-line client of a Waypost server, and the manual.")
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "ca-certificates, tzdata")

set(CPACK_DEBIAN_SERVER_DESCRIPTION "The Waypost server without its console, as a systemd service.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS
    "waypostctl (= ${PROJECT_VERSION}), systemd-standalone-sysusers | systemd-sysusers")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
    "${packaging}/debian/postinst" "${packaging}/debian/prerm" "${packaging}/debian/postrm")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_CONSOLE_DESCRIPTION "The Waypost desktop console, with a server built in.")
set(CPACK_DEBIAN_CONSOLE_PACKAGE_DEPENDS "waypostctl (= ${PROJECT_VERSION}), qt6-qpa-plugins, hicolor-icon-theme")
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8)
    string(APPEND CPACK_DEBIAN_CONSOLE_PACKAGE_DEPENDS ", qt6-svg-plugins") # once part of the library's package
endif()
set(CPACK_DEBIAN_CONSOLE_PACKAGE_RECOMMENDS "fonts-inter, qt6-wayland")

include(CPack)
