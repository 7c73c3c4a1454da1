cmake_minimum_required(VERSION 3.20)
project(lathe LANGUAGES CXX)
set(SOURCES src/main.cpp) # one file
if(NOT DEFINED FAST)
  list(APPEND FLAGS "-g")
endif()
add_executable(${PROJECT_NAME} ${SOURCES})
set_target_properties(lathe PROPERTIES OUTPUT_NAME "lathe")
