set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # Qt Test defines macros per folder, which the shared header lacks

waypost_test(AccessTest)
waypost_test(CreateTest)
waypost_test(HttpTest)
waypost_test(LinksTest)
waypost_test(OpenApiTest)
waypost_test(OpsTest)
waypost_test(VisitTest)
