# Each is a Node.js program that drives Chromium against its own waypostd. scripts/test installs
# playwright-core for them.
foreach(name web-page sign-in visitor-pages fleet)
    add_test(NAME web/${name} COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs")
    set_tests_properties(web/${name} PROPERTIES ENVIRONMENT "WAYPOST_PROGRAMS=$<TARGET_FILE_DIR:waypostd>")
endforeach()
