find_package(SQLite3 REQUIRED)

waypost_test(DaemonTest SQLite::SQLite3)
waypost_test(FailureTest)
waypost_test(FleetTest)
waypost_test(ReplicationTest)
waypost_test(RevocationTest)
waypost_test(ClusterTest)
