"""Standard input, which may bring a flood from a file or a line at a time from someone who awaits answers."""

import io
import sys

_LARGE_READ = 16_384

if sys.platform == "win32":
    import _winapi
    import msvcrt
    import time

    def is_readable(descriptor: int, seconds: float) -> bool:
        """Windows can wait only for sockets, so this polls: eagerly at first, since most waits are short."""
        started = time.perf_counter()
        try:
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0]:
                if (waited := time.perf_counter() - started) >= seconds:
                    return False
                time.sleep(0 if waited < 0.001 else waited / 10)
        except OSError:
            pass  # It is closed, or no pipe.
        return True

else:
    import select

    def is_readable(descriptor: int, seconds: float) -> bool:
        """Whether a read would return at once. Waits that long for it."""
        return bool(select.select([descriptor], [], [], seconds)[0])


class Pipe(io.FileIO):
    """Unbuffered, because a thread that waits inside a buffered read blocks the interpreter's exit."""

    _was_large = _is_flooded = False

    def read(self, size: int | None = -1, /) -> bytes:
        # On Windows a waiting read is deaf to Ctrl-C, and keeps other threads from loading NumPy.
        while sys.platform == "win32" and not is_readable(self.fileno(), 0.1):
            pass
        data = super().read(size)
        self._was_large, self._is_flooded = len(data) >= _LARGE_READ, False
        return data

    def is_flooded(self) -> bool:
        """Whether the writer is far ahead: the last read was large, and more is waiting already."""
        if self._was_large and not self._is_flooded:
            self._is_flooded = is_readable(self.fileno(), 0)
        return self._is_flooded
