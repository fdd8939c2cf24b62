set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
# Python's headers want MS_WIN64, which only MSVC implies.
set(CMAKE_CXX_FLAGS_INIT -DMS_WIN64)
