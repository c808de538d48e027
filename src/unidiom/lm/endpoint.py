"""A model behind an OpenAI-compatible endpoint."""

import os
import sys
from typing import Any

import openai

from unidiom.errors import UnidiomError
from unidiom.lm.caches import model_cache
from unidiom.lm.chat import ANSWER_TOKENS, Chat
from unidiom.progress import log

_INSTRUCTION = "Answer the last question in the style of the examples: a few words, and nothing else."
_BYTES_PER_TOKEN = 3.5  # its tokenizer is unknown, and most need fewer tokens than this gives
_GREEDY = {"max_tokens": ANSWER_TOKENS, "temperature": 0}
_REASONING = {"max_completion_tokens": 4096}  # its thoughts count too, and its temperature is fixed


class Endpoint(Chat):
    """The key comes from the environment, and enters no message, log or cache."""

    max_tokens = sys.maxsize
    retries = 5

    def __init__(self, model: str, url: str, key_variable: str, timeout: float) -> None:
        super().__init__(model_cache("replies", __name__, {}, url, model))
        self._model, self._url, self._key_variable = model, url, key_variable
        self._limits: dict[str, Any] = _GREEDY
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
        reply = self._ask(prompt)
        if not reply.strip() and self._limits is _GREEDY:
            log.warning("%s gave no short, greedy reply; asking it as a reasoning model", self._model)
            self._limits = _REASONING
            reply = self._ask(prompt)
        if not reply.strip():
            raise UnidiomError(f"{self._url} gave an empty reply; run again to resume, or use another model")
        return reply

    def _ask(self, prompt: str) -> str:
        """Empty if a reasoning model refused the greedy limits, or spent them on thinking."""
        messages: Any = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": prompt}]
        try:
            completion = self._client.chat.completions.create(
                model=self._model, messages=messages, extra_headers=self._headers, **self._limits
            )
            return str(completion.choices[0].message.content or "")
        except openai.APIStatusError as error:  # its text is left out, because some servers echo the key
            status = error.status_code
            if status == 400 and self._limits is _GREEDY and any(name in str(error) for name in _GREEDY):
                return ""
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
