find_package(SQLite3 REQUIRED)

waypost_test(DaemonTest SQLite::SQLite3)
waypost_test(FleetTest)
waypost_test(OutageTest)
waypost_test(ReplicationTest)
waypost_test(RevocationTest)
