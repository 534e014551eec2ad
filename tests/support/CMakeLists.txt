add_library(waypost_test_support STATIC Answers.cpp Daemon.cpp Fixtures.cpp Http.cpp TestServer.cpp)
target_link_libraries(waypost_test_support PUBLIC waypost_server Qt6::Test)
target_compile_definitions(waypost_test_support PUBLIC
    WAYPOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(waypost_test_support waypostd)
waypost_precompile(waypost_test_support <QTest>)
