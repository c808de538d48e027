"""A language model that continues a prompt: on this machine, or behind an endpoint."""

from abc import ABC, abstractmethod

from unidiom.store.cache import Cache

ANSWER_TOKENS = 10
THINK, END_THINK = "<think>", "</think>"


def without_thoughts(reply: str) -> str:
    """Thoughts may lack their opening tag, which some templates write, or be cut off before their end."""
    return reply.rpartition(END_THINK)[2].partition(THINK)[0]


class Chat(ABC):
    """Call it on a prompt for a short, greedy reply. Replies are cached, so none is paid for twice."""

    max_tokens: int
    parameters: int | None = None

    def __init__(self, replies: Cache) -> None:
        self._replies = replies
        self.passes = 0

    def __call__(self, prompt: str) -> str:
        if (reply := self._replies.get(prompt)) is None:
            reply = without_thoughts(self._reply(prompt))
            if reply.strip():  # an empty one may be a passing fault
                self._replies.put(prompt, reply)
            self.passes += 1
        return reply

    @abstractmethod
    def count_tokens(self, text: str) -> int: ...

    @abstractmethod
    def _reply(self, prompt: str) -> str: ...
