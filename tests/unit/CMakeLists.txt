set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # Qt Test defines macros per folder, which the shared header lacks

waypost_test(BaseTest)
waypost_test(DomainTest)
waypost_test(LayeringTest)
