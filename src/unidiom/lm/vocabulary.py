"""What a tokenizer's tokens are: word starts, word pieces or punctuation, in any of the usual schemes."""

import string
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from unidiom.lm.probes import Frame, Tokens
from unidiom.text.expressions import UNSPACED, normal_form
from unidiom.text.spans import Context

_PUNCTUATION = string.punctuation + "“”‘’…"
_CHARACTERS_PER_TOKEN = 16  # a generous bound, so that a very long line is not tokenized whole


def _is_wordlike(piece: str) -> bool:
    return piece.isalnum() or (bool(piece) and all(unicodedata.category(c)[0] in "LNM" for c in piece))


class Vocabulary:
    """Boolean arrays over token ids, and the way between text and ids."""

    def __init__(self, tokenizer: Any, mask: int, size: int) -> None:
        self.mask = mask
        self.padding = tokenizer.pad_token_id or 0
        self._tokenizer = tokenizer
        self._special = set(tokenizer.all_special_ids)
        wrapped = tokenizer("a", return_special_tokens_mask=True)
        ids, added = wrapped["input_ids"], wrapped["special_tokens_mask"]
        self._opening = tuple(ids[: added.index(0)])
        self._closing = tuple(ids[len(ids) - added[::-1].index(0) :])

        known = range(min(size, len(tokenizer)))
        tokens = [token or "" for token in tokenizer.convert_ids_to_tokens(list(known))]
        decoded = tokenizer.backend_tokenizer.decode_batch([[id_] for id_ in known], skip_special_tokens=True)
        pieces = [piece.strip() for piece in decoded]
        if sum(token.startswith(("Ġ", "▁")) for token in tokens) > len(tokens) // 20:
            starts = [token.startswith(("Ġ", "▁")) or bool(UNSPACED.match(token)) for token in tokens]
        else:
            starts = [not token.startswith("##") for token in tokens]
            pieces = [piece.removeprefix("##") for piece in pieces]

        def flags(values: Sequence[bool]) -> np.ndarray:
            return np.pad(np.array(values, dtype=bool), (0, size - len(values)))

        self.is_wordlike = flags([_is_wordlike(piece) for piece in pieces])
        self.is_wordlike[[id_ for id_ in self._special if id_ < size]] = False
        self.starts_word = flags(starts) & self.is_wordlike
        self.is_punctuation = flags([bool(piece) and not piece.strip(_PUNCTUATION) for piece in pieces])

    def is_special(self, token: int) -> bool:
        return token in self._special

    def _tokenize(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """A `[MASK]` that a user typed is text, never a special token."""
        encoding = self._tokenizer(
            text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True
        )
        ids = [self._tokenizer.unk_token_id if id_ in self._special else id_ for id_ in encoding["input_ids"]]
        return ids, encoding["offset_mapping"]

    def encode(self, words: str) -> Tokens:
        return tuple(self._tokenize(" " + words)[0])

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens), skip_special_tokens=True).strip()

    def frame(self, context: Context, max_tokens: int) -> Frame:
        """Tokenize around the slot, and crop to `max_tokens` with the slot as near the middle as can be."""
        reach = max_tokens * _CHARACTERS_PER_TOKEN
        before = unicodedata.normalize("NFC", context.before[-reach:])
        after = unicodedata.normalize("NFC", context.after[:reach])
        # A stand-in word keeps the neighbours' word-start marks as they are in running text.
        ids, offsets = self._tokenize(f"{before}x{after}")
        left = [id_ for id_, (_, end) in zip(ids, offsets, strict=True) if end <= len(before)]
        right = [id_ for id_, (start, _) in zip(ids, offsets, strict=True) if start > len(before)]
        keep_left = min(len(left), max(max_tokens // 2, max_tokens - len(right)))
        return Frame(
            (*self._opening, *left[len(left) - keep_left :]),
            (*right[: max_tokens - keep_left], *self._closing),
            normal_form(context.expression),
        )
