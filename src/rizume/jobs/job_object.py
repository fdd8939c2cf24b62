"""Windows's way to end processes together with the one that started them, even if that is killed."""

import ctypes
import struct
import sys
from functools import cache

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_SET_QUOTA_AND_TERMINATE = 0x101

if sys.platform == "win32":
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE

    @cache
    def _job() -> HANDLE:
        """Only the end of this process closes it."""
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in which only LimitFlags is set.
        limits = struct.pack("16xI124x", _KILL_ON_CLOSE)
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        return job

    def end_with_this_process(pid: int) -> None:
        process = HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        _kernel.AssignProcessToJobObject(_job(), process)
        _kernel.CloseHandle(process)
