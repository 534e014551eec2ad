find_package(Qt6 REQUIRED COMPONENTS Test)
# Its other definitions differ from folder to folder, so no precompiled header could be shared.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# Test programs stay out of bin/, which holds what users run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
set(CMAKE_AUTOMOC ON)
# Tests spend their time in the product, so optimising them would only slow the build.
add_compile_options(-O0)

add_subdirectory(support)

# waypost_test(Name [LIBRARY...]) builds Name.cpp, a Qt Test, and registers it as <folder>/Name.
function(waypost_test name)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE waypost_test_support ${ARGN})
    target_precompile_headers(${name} REUSE_FROM waypost_test_support)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    add_test(NAME ${folder}/${name} COMMAND ${name})
endfunction()

add_subdirectory(unit)
add_subdirectory(contract)
add_subdirectory(api)
add_subdirectory(system)
add_subdirectory(ctl)
add_subdirectory(ui)
add_subdirectory(transfer)
add_subdirectory(web)
add_subdirectory(packages)
