# The recogniser as a static library: add_subdirectory(engine), then link to ossicle::engine.
# Each kernel's file compiles to nothing unless the compiler's target has its instructions.
cmake_minimum_required(VERSION 3.16)
project(ossicle_engine LANGUAGES C)

file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.c")
add_library(ossicle_engine STATIC ${sources})
add_library(ossicle::engine ALIAS ossicle_engine)

target_include_directories(ossicle_engine PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(ossicle_engine PUBLIC c_std_11)
target_compile_options(ossicle_engine PRIVATE -O2 -ffunction-sections -fdata-sections)
