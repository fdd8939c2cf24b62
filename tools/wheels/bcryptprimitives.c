// Rust takes its random numbers from this library, which Wine 8 lacks. Without it pydantic does not load.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE* data, SIZE_T size) { return RtlGenRandom(data, size); }
