waypost_test(TransferTest waypost_transfer)
add_dependencies(TransferTest waypostctl)
add_test(NAME transfer/TransferTest-postgresql COMMAND TransferTest samplesGiveTheExpectedLinks
    interruptedImportFinishesWithoutDuplicates rowsThatShareACodeSettleInFileOrder exportThenImportGivesTheSameLinks)
set_tests_properties(transfer/TransferTest-postgresql PROPERTIES ENVIRONMENT WAYPOST_TEST_ENGINE=postgresql)

add_executable(TransferDialogsTest TransferDialogsTest.cpp)
target_link_libraries(TransferDialogsTest PRIVATE waypost_ui_support)
target_precompile_headers(TransferDialogsTest REUSE_FROM waypost_ui_support)
add_test(NAME transfer/TransferDialogsTest
    COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1440x900x24 -noreset"
        dbus-run-session -- $<TARGET_FILE:TransferDialogsTest>)
set_tests_properties(transfer/TransferDialogsTest PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;LC_ALL=C.UTF-8")
