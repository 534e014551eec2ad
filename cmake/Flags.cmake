option(WAYPOST_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Every target links this one, and repeats none of its flags.
add_library(waypost_flags INTERFACE)
target_compile_features(waypost_flags INTERFACE cxx_std_20)
target_include_directories(waypost_flags INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(waypost_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    # Designated initialisers leave members at their defaults on purpose.
    -Wno-missing-field-initializers
    -fstack-protector-strong
    $<$<BOOL:${WAYPOST_WERROR}>:-Werror>)
target_compile_definitions(waypost_flags INTERFACE
    QT_DISABLE_DEPRECATED_BEFORE=0x060400
    QT_NO_CAST_FROM_BYTEARRAY
    QT_NO_CAST_TO_ASCII
    QT_NO_FOREACH
    QT_NO_NARROWING_CONVERSIONS_IN_CONNECT
    QT_NO_URL_CAST_FROM_STRING
    QT_RESTRICTED_CAST_FROM_ASCII
    WAYPOST_VERSION="${PROJECT_VERSION}")
target_link_options(waypost_flags INTERFACE LINKER:--as-needed LINKER:-z,relro,-z,now)
target_link_libraries(waypost_flags INTERFACE Qt6::Core tl::expected)

# Precompiles the headers that nearly every file reads, and any further ones given.
function(waypost_precompile target)
    target_precompile_headers(${target} PRIVATE
        <QByteArray> <QHash> <QJsonArray> <QJsonObject> <QObject> <QStringList>
        <chrono> <functional> <memory> <mutex> <optional> <thread> <vector> <tl/expected.hpp> ${ARGN})
endfunction()
