"""The engine under Pyodide. js/package/worker.js is its only caller."""

__all__: list[str] = []
