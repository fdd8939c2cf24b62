set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-conda-linux-gnu-g++)
include(${CMAKE_CURRENT_LIST_DIR}/manylinux.cmake)
