add_executable(waypostd main.cpp)
target_link_libraries(waypostd PRIVATE waypost_app waypost_server)
