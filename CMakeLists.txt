cmake_minimum_required(VERSION 3.18...3.31)
project(rizume LANGUAGES CXX)

option(RIZUME_STRICT "Treat warnings as errors" OFF)
option(RIZUME_SANITIZE "Build with ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(RIZUME_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  set(keep_symbols NOSTRIP)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${keep_symbols} ${sources})
target_include_directories(_core PRIVATE native)
target_link_libraries(_core PRIVATE Threads::Threads)
target_compile_options(_core PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${RIZUME_STRICT}>:-Werror>)

install(TARGETS _core LIBRARY DESTINATION rizume)
