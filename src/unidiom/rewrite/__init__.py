"""Put a text's idioms in plain words: `unidiom.rewrite(text)`.

Importing a subpackage binds its name on the parent, so a function of the same name could not stay there.
Instead this package is itself callable, as `calls.rewrite`.
"""

import sys
from collections.abc import Callable
from types import ModuleType


class _Rewrite(ModuleType):
    @property
    def __call__(self) -> Callable[..., str]:
        from unidiom.rewrite.calls import rewrite

        return rewrite

    __wrapped__ = __call__  # where `inspect` and editors look for the signature


sys.modules[__name__].__class__ = _Rewrite
