# Makes the extension a side module, with the same kind of exceptions as Pyodide's.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
add_compile_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 -fPIC)
add_link_options(-fwasm-exceptions -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit__core)
# Above -O1 the link runs Binaryen, and conda-forge pairs this Emscripten with one that is too old.
add_link_options(-O1)
# -O3 makes a larger download.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
