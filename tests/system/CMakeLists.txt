find_package(SQLite3 REQUIRED)

waypost_test(DaemonTest SQLite::SQLite3)
