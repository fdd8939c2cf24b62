"""A plain file server, which compresses nothing and lets a browser cache nothing."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(".bin"):
            self.server.packs_flow.wait()
        with suppress(ConnectionError):
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def copyfile(self, source, output):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        output.write(data)

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder):
        """The folder is not at the root of the address, as on many hosts."""
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder.parent))
        self.url = f"http://127.0.0.1:{self.server_port}/{folder.name}/"
        self.sent = []
        self.packs_flow = threading.Event()
        self.packs_flow.set()

    def stop(self):
        self.packs_flow.set()
        self.shutdown()
        self.server_close()

    def has_sent(self, part):
        return any(part in path for path, _ in self.sent)


@contextmanager
def file_server(folder):
    server = FileServer(folder)
    threading.Thread(target=server.serve_forever, args=[0.05]).start()
    try:
        yield server
    finally:
        server.stop()
