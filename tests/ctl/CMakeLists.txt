add_library(waypost_ctl_support STATIC Ctl.cpp)
target_link_libraries(waypost_ctl_support PUBLIC waypost_test_support)
waypost_precompile(waypost_ctl_support <QTest>)
add_dependencies(waypost_ctl_support waypostctl)

foreach(name CtlAccessTest CtlBatchTest CtlLinksTest CtlOpsTest CtlUsageTest)
    waypost_test(${name} waypost_ctl_support)
    # Qt Test defines macros by folder, so another folder's precompiled header does not fit.
    set_property(TARGET ${name} PROPERTY PRECOMPILE_HEADERS_REUSE_FROM waypost_ctl_support)
endforeach()
