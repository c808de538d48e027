"""Put a text's idioms in plain words: `unidiom.rewrite(text)`.

Importing a subpackage binds its name on the parent, so a function of the same name could not stay there.
Instead this package is itself callable.
"""

import sys
from pathlib import Path
from types import ModuleType

THRESHOLD = 0.8


class _Rewrite(ModuleType):
    def __call__(
        self,
        text: str,
        lexicon: str | Path | None = None,
        *,
        gloss: bool = False,
        threshold: float = THRESHOLD,
        device: str = "auto",
    ) -> str:
        """Replace each idiom whose confidence reaches `threshold`, or with `gloss` explain it in brackets."""
        from unidiom.rewrite.rewriter import shared_rewriter

        return shared_rewriter(lexicon, device).text(text, gloss, threshold)


sys.modules[__name__].__class__ = _Rewrite
