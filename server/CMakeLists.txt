# What both ends of the API share.
add_library(waypost_core STATIC
    api/Json.cpp
    api/LinkTypes.cpp
    api/LocalAccess.cpp
    api/Problem.cpp
    base/Clock.cpp
    base/Endpoint.cpp
    base/Logger.cpp
    base/Metrics.cpp
    base/MetricsHistory.cpp
    base/Secrets.cpp
    base/Settings.cpp
    base/SettingsSources.cpp
    base/Ticker.cpp
    base/Time.cpp
    base/Units.cpp
    base/WorkerPool.cpp
    domain/Code.cpp
    domain/Destination.cpp
    domain/Host.cpp
    domain/Link.cpp
    domain/Permutation.cpp)
target_link_libraries(waypost_core
    PUBLIC waypost_flags Qt6::Network
    PRIVATE Boost::headers ICU::uc PkgConfig::Sodium tomlplusplus::tomlplusplus)
waypost_precompile(waypost_core)

add_library(waypost_client STATIC client/Client.cpp)
target_link_libraries(waypost_client PUBLIC waypost_core)
