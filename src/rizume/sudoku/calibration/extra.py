"""The packages that only calibration needs."""

from importlib.util import find_spec

from rizume.errors import RizumeError
from rizume.wording import say


def require_extra(*modules: str) -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        raise RizumeError(
            say(
                "calibrate needs {modules}: run pip install scipy matplotlib, "
                "or in a clone pip install '.[calibrate]'",
                modules=", ".join(missing),
            )
        )
