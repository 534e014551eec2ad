cmake_minimum_required(VERSION 3.25)
project(Waypost VERSION 0.1.0 LANGUAGES CXX)

include(CTest)
include(cmake/Dependencies.cmake)
include(cmake/Flags.cmake)

add_subdirectory(server)
add_subdirectory(ui)
add_subdirectory(app/common)
add_subdirectory(app/ctl)
add_subdirectory(app/daemon)
add_subdirectory(app/desktop)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()

include(cmake/Packaging.cmake)
