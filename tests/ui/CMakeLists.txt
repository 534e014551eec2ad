add_library(waypost_ui_support STATIC support/Browser.cpp support/Console.cpp)
target_link_libraries(waypost_ui_support PUBLIC waypost_test_support waypost_embedded)
add_dependencies(waypost_ui_support waypost)
# Not the other tests' header: <QTest> declares more when Qt Widgets is linked.
waypost_precompile(waypost_ui_support <QTest> <QMainWindow> <QTableView>)

# Each test gets a display and a session bus of its own, and so its own focus, clipboard and notifications,
# whatever desktop it is run from.
foreach(name AlertsTest AuditPanelTest CachePanelTest ConsoleOutageTest KitTest LimiterPanelTest LinksPanelTest
        LinkWorkTest ModelsTest OutboxPanelTest OverviewPanelTest RemoteTest ReplicationPanelTest ShellTest
        TeamPanelTest WalkThroughTest)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE waypost_ui_support)
    target_precompile_headers(${name} REUSE_FROM waypost_ui_support)
    add_test(NAME ui/${name}
        COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1440x900x24 -noreset"
            dbus-run-session --config-file=${CMAKE_CURRENT_SOURCE_DIR}/support/bus.conf -- $<TARGET_FILE:${name}>)
    set_tests_properties(ui/${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;LC_ALL=C.UTF-8")
endforeach()

find_package(Qt6 REQUIRED COMPONENTS DBus)
target_link_libraries(AlertsTest PRIVATE Qt6::DBus)
target_link_libraries(RemoteTest PRIVATE Qt6::DBus)
