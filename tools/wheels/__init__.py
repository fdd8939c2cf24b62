"""Builds the wheels for Windows and Linux on x86-64 Linux, and tests them under Wine and qemu."""
