add_library(waypost_ctl_support STATIC Ctl.cpp)
target_link_libraries(waypost_ctl_support PUBLIC waypost_test_support)
target_precompile_headers(waypost_ctl_support REUSE_FROM waypost_test_support)
add_dependencies(waypost_ctl_support waypostctl waypostd)

foreach(name CtlAccessTest CtlBatchTest CtlFilesTest CtlFleetTest CtlLinksTest CtlOpsTest CtlOptionsTest
        CtlOutboxTest CtlTeamTest CtlUsageTest)
    waypost_test(${name} waypost_ctl_support)
endforeach()
