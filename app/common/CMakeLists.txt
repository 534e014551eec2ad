add_library(waypost_app STATIC ServerFlags.cpp StopSignals.cpp)
target_link_libraries(waypost_app PUBLIC waypost_core PUBLIC CLI11::CLI11)
