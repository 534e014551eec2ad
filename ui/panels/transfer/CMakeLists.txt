target_sources(waypost_ui PRIVATE ColumnGrid.cpp ExportDialog.cpp FileField.cpp ImportDialog.cpp ImportResults.cpp)
target_link_libraries(waypost_ui PUBLIC waypost_transfer)
