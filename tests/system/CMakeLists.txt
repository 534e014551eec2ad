set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # Qt Test defines macros per folder, which the shared header lacks

find_package(SQLite3 REQUIRED)

waypost_test(DaemonTest SQLite::SQLite3)
