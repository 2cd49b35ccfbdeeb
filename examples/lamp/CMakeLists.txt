# First: ossicle build --export ossicle --keywords keywords.txt
cmake_minimum_required(VERSION 3.16)
project(lamp C)

add_compile_options(-O2 -g -Wall -Wextra -Werror -ffunction-sections -fdata-sections)
add_subdirectory(ossicle)

add_library(lamp_logic STATIC lamp.c)
target_link_libraries(lamp_logic PRIVATE ossicle_product)

if(CMAKE_CROSSCOMPILING)
  # The same engine, model and flags, with the UART in place of the microphone.
  add_executable(lamp-test.elf)
  target_link_libraries(lamp-test.elf PRIVATE ossicle_protocol ossicle_sam4s)
  target_link_options(lamp-test.elf PRIVATE -Wl,--gc-sections)
else()
  add_executable(lamp desktop.c)
  target_link_libraries(lamp PRIVATE lamp_logic)
endif()
