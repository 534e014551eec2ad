# A library, so that the console's tests run the same server as the program does.
add_library(waypost_embedded STATIC EmbeddedServer.cpp)
target_link_libraries(waypost_embedded PUBLIC waypost_server waypost_ui)

add_executable(waypost main.cpp)
target_link_libraries(waypost PRIVATE waypost_app waypost_embedded)
