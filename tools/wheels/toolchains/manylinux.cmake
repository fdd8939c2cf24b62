# An old system's C++ library lacks C++20, so the module carries its own, hidden from other modules.
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-static-libstdc++ -Wl,--exclude-libs,ALL")
