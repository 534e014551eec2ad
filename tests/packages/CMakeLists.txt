waypost_test(AlertRulesTest PkgConfig::Yaml)

add_test(NAME packages/reference COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/reference.sh" "$<TARGET_FILE_DIR:waypostd>")
