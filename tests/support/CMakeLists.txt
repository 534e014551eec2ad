add_library(waypost_test_support STATIC Answers.cpp Certificate.cpp Child.cpp Daemon.cpp Fixtures.cpp Fleet.cpp Http.cpp Links.cpp MailServer.cpp Notices.cpp Postgres.cpp Receiver.cpp RedisServer.cpp Relay.cpp Stored.cpp TestServer.cpp)
target_link_libraries(waypost_test_support PUBLIC waypost_server Qt6::Test PRIVATE PkgConfig::Pq)
target_compile_definitions(waypost_test_support PUBLIC
    WAYPOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(waypost_test_support waypostd)
waypost_precompile(waypost_test_support <QTest>)
