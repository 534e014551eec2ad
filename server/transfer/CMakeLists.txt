find_library(WAYPOST_CSV_LIBRARY csv REQUIRED)

add_library(waypost_transfer STATIC
    BatchReader.cpp
    CsvParser.cpp
    Dates.cpp
    ExportJob.cpp
    ExportedLink.cpp
    Headings.cpp
    ImportJob.cpp
    JsonReader.cpp
    RecordReader.cpp
    RowConverter.cpp
    Survey.cpp
    TableReader.cpp
    TableShape.cpp
    TextFile.cpp
    Values.cpp)
set_target_properties(waypost_transfer PROPERTIES AUTOMOC ON)
target_link_libraries(waypost_transfer PUBLIC waypost_client PRIVATE Boost::json "${WAYPOST_CSV_LIBRARY}")
waypost_precompile(waypost_transfer <QDateTime> <QRegularExpression>)
