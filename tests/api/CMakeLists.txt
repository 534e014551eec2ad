add_library(waypost_served_routes OBJECT ServedRoutes.cpp)
target_link_libraries(waypost_served_routes PRIVATE waypost_server)

waypost_test(AccessTest)
waypost_test(BackendsTest)
waypost_test(CreateTest)
waypost_test(HttpTest)
waypost_test(ImportTest)
waypost_test(LimitsTest)
waypost_test(LinksTest)
waypost_test(MailTest)
waypost_test(OpenApiTest waypost_served_routes)
waypost_test(OpsTest)
waypost_test(OptionsTest Qt6::Svg)
# The shared header was compiled without QtGui.
set_target_properties(OptionsTest PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
waypost_test(ProtectionTest waypost_served_routes)
waypost_test(SearchTest)
waypost_test(StatsTest)
waypost_test(TeamTest waypost_served_routes)
waypost_test(VisitTest)
waypost_test(WebhookTest)

# What depends on storage runs a second time, on PostgreSQL with Redis.
foreach(name AccessTest CreateTest ImportTest LinksTest OptionsTest ProtectionTest SearchTest StatsTest TeamTest
        VisitTest WebhookTest)
    add_test(NAME api/${name}-postgresql COMMAND ${name})
    set_tests_properties(api/${name}-postgresql PROPERTIES ENVIRONMENT WAYPOST_TEST_ENGINE=postgresql)
endforeach()
