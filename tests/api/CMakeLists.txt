waypost_test(AccessTest)
waypost_test(CreateTest)
waypost_test(HttpTest)
waypost_test(LinksTest)
waypost_test(OpenApiTest)
waypost_test(OpsTest)
waypost_test(VisitTest)

# What depends on storage runs a second time, on PostgreSQL with Redis.
foreach(name AccessTest CreateTest LinksTest VisitTest)
    add_test(NAME api/${name}-postgresql COMMAND ${name})
    set_tests_properties(api/${name}-postgresql PROPERTIES ENVIRONMENT WAYPOST_TEST_ENGINE=postgresql)
endforeach()
