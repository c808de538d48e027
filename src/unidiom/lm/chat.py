"""A language model that continues a prompt: on this machine, or behind an endpoint."""

from abc import ABC, abstractmethod
from typing import Any

from unidiom.store.cache import Cache
from unidiom.store.versions import STAGE_VERSIONS

ANSWER_TOKENS = 10


class Chat(ABC):
    """Call it on a prompt for a short, greedy reply. Replies are cached, so none is paid for twice."""

    max_tokens: int
    parameters: int | None = None

    def __init__(self, *identity: Any) -> None:
        self._replies = Cache("replies", *identity, STAGE_VERSIONS["fewshot"])
        self.passes = 0

    def __call__(self, prompt: str) -> str:
        if (reply := self._replies.get(prompt)) is None:
            reply = self._reply(prompt)
            self._replies.put(prompt, reply)
            self.passes += 1
        return reply

    @abstractmethod
    def count_tokens(self, text: str) -> int: ...

    @abstractmethod
    def _reply(self, prompt: str) -> str: ...
