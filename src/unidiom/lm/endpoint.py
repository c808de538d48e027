"""A model behind an OpenAI-compatible endpoint."""

import os
import sys
from typing import Any

import openai

from unidiom.errors import UnidiomError
from unidiom.lm.caches import model_cache
from unidiom.lm.chat import ANSWER_TOKENS, END_THINK, Chat, without_thoughts
from unidiom.progress import log

_INSTRUCTION = "Answer the last question in the style of the examples: a few words, and nothing else."
_BYTES_PER_TOKEN = 3.5  # its tokenizer is unknown, and most need fewer tokens than this gives
_SHORT = {"max_tokens": ANSWER_TOKENS}
_ROOM_TO_THINK = {"max_completion_tokens": 4096}


class Endpoint(Chat):
    """The key comes from the environment, and enters no message, log or cache."""

    max_tokens = sys.maxsize
    retries = 5

    def __init__(self, model: str, url: str, key_variable: str, timeout: float) -> None:
        super().__init__(model_cache("replies", __name__, {}, url, model))
        self._model, self._url, self._key_variable = model, url, key_variable
        self._length, self._is_greedy = _SHORT, True
        key = os.environ.get(key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise UnidiomError(f"{key_variable} holds characters that no key has; set it again")
        # Given no key, the client would send OPENAI_API_KEY to whichever server this is.
        self._client = openai.OpenAI(
            api_key=key or "none", base_url=url, timeout=timeout, max_retries=self.retries
        )
        self._headers = {} if key else {"Authorization": openai.omit}

    def count_tokens(self, text: str) -> int:
        return round(len(text.encode()) / _BYTES_PER_TOKEN)

    def _reply(self, prompt: str) -> str:
        reply, is_cut = self._ask(prompt, self._length)
        answer = without_thoughts(reply).lstrip()
        if self._length is _SHORT and (not answer or (is_cut and "\n" not in answer)):
            longer, _ = self._ask(prompt, _ROOM_TO_THINK)
            if END_THINK in longer or (is_cut and not answer):
                log.warning("%s thinks before it answers; giving it room to", self._model)
                self._length = _ROOM_TO_THINK
            if END_THINK in longer or not answer:
                reply = longer
        if not without_thoughts(reply).strip():
            raise UnidiomError(f"{self._url} gave an empty reply; run again to resume, or use another model")
        return reply

    def _ask(self, prompt: str, length: dict[str, int]) -> tuple[str, bool]:
        """The reply, and whether `length` cut it off. A limit is dropped only if the server refuses it."""
        messages: Any = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": prompt}]
        limits: dict[str, Any] = {**length, "temperature": 0 if self._is_greedy else openai.omit}
        try:
            choice = self._client.chat.completions.create(
                model=self._model, messages=messages, extra_headers=self._headers, **limits
            ).choices[0]
            return str(choice.message.content or ""), choice.finish_reason == "length"
        except openai.APIStatusError as error:  # its text is left out, because some servers echo the key
            status = error.status_code
            if status == 400 and length is _SHORT and "max_tokens" in str(error):
                self._length = _ROOM_TO_THINK
                return self._ask(prompt, self._length)
            if status == 400 and self._is_greedy and "temperature" in str(error):
                log.warning("%s refuses temperature 0, so its replies are sampled", self._model)
                self._is_greedy = False
                self._replies = model_cache("sampled-replies", __name__, {}, self._url, self._model)
                return (
                    (paid_for, False)
                    if (paid_for := self._replies.get(prompt))
                    else self._ask(prompt, length)
                )
            if status == 429 or status >= 500:
                failure = f"answered {status}; run again to resume"
            else:
                suspect = self._key_variable if status in (401, 403) else "the endpoint and the model's name"
                failure = f"answered {status}; check {suspect}"
        except openai.APITimeoutError:
            failure = "timed out; run again to resume"
        except openai.APIConnectionError:
            failure = "cannot be reached; run again to resume"
        except (openai.OpenAIError, ValueError, LookupError, TypeError, AttributeError):
            failure = "did not answer with a chat completion; check the endpoint"
        raise UnidiomError(f"{self._url} {failure}")
