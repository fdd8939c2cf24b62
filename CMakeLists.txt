cmake_minimum_required(VERSION 3.18...3.31)
project(rizume LANGUAGES CXX)

option(RIZUME_STRICT "Treat warnings as errors" OFF)
option(RIZUME_SANITIZE "Build with ASan and UBSan" OFF)
set(RIZUME_MINGW_NOTICES "" CACHE FILEPATH "The licences of MinGW-w64's runtime, for a wheel that holds it")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(RIZUME_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  set(keep_symbols NOSTRIP)
endif()

if(MINGW)
  # GCC cannot align the stack for AVX on Windows, so an aligned move to it would crash.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  # Windows has none of GCC's libraries.
  add_link_options(-static $<$<CONFIG:Release>:-s>)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${keep_symbols} ${sources})
get_target_property(nanobind_library _core LINK_LIBRARIES)

# native/sudoku/capacity.hpp says why these are compiled three times.
set(sized ${sources})
list(FILTER sized INCLUDE REGEX "native/sudoku/(bindings/reasoning/|techniques/|generator/|scales/|geometry|position|ladder|short_path|rules)")
list(FILTER sized EXCLUDE REGEX "generator/classic_")
foreach(build large_grids overlapping_grids)
  add_library(${build} OBJECT ${sized})
  set_target_properties(${build} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  string(TOUPPER "RIZUME_${build}" definition)
  target_compile_definitions(${build} PRIVATE ${definition})
  # Unrolling their long sets doubles the time to compile, and gains nothing.
  target_compile_options(${build} PRIVATE $<$<CONFIG:Release>:-O2>)
  target_link_libraries(${build} PRIVATE ${nanobind_library})
endforeach()
target_link_libraries(_core PRIVATE large_grids overlapping_grids Threads::Threads)

foreach(target _core large_grids overlapping_grids)
  target_include_directories(${target} PRIVATE native)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${RIZUME_STRICT}>:-Werror>)
endforeach()

install(TARGETS _core LIBRARY DESTINATION rizume)

# What is compiled into the module asks that its notice go with it.
if(SKBUILD_METADATA_DIR)
  set(notices ${SKBUILD_METADATA_DIR}/licenses)
  file(GLOB nanobind_licence ${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE ${NB_DIR}/LICENSE)
  install(FILES ${nanobind_licence} DESTINATION ${notices} RENAME nanobind.txt)
  install(FILES ${RIZUME_MINGW_NOTICES} DESTINATION ${notices} RENAME mingw-w64.txt)
  # robin_map's is only at the head of its source.
  file(GLOB robin_map ${NB_DIR}/ext/robin_map/include/tsl/robin_map.h)
  if(robin_map)
    file(READ ${robin_map} head LIMIT 2000)
    string(REGEX REPLACE "#ifndef.*" "" head "${head}")
    file(WRITE ${CMAKE_BINARY_DIR}/robin_map.txt "${head}")
    install(FILES ${CMAKE_BINARY_DIR}/robin_map.txt DESTINATION ${notices})
  endif()
endif()
