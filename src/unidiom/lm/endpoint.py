"""A model behind an OpenAI-compatible endpoint."""

import os
import sys
import time

import httpx

from unidiom.errors import UnidiomError
from unidiom.lm.caches import model_cache
from unidiom.lm.chat import ANSWER_TOKENS, Chat

_INSTRUCTION = "Answer the last question in the style of the examples: a few words, and nothing else."
_BYTES_PER_TOKEN = 3.5  # its tokenizer is unknown, and most need fewer tokens than this gives
_LONGEST_WAIT = 60


class Endpoint(Chat):
    """The key comes from the environment, and enters no message, log or cache."""

    max_tokens = sys.maxsize
    attempts = 6
    first_wait = 1.0  # seconds; it doubles

    def __init__(self, model: str, url: str, key_variable: str, timeout: float) -> None:
        super().__init__(model_cache("replies", __name__, {}, url, model))
        self._model = model
        self._url = f"{url.rstrip('/')}/chat/completions"
        self._key_variable = key_variable
        key = os.environ.get(key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise UnidiomError(f"{key_variable} holds characters that no key has; set it again")
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {}, timeout=timeout
        )

    def count_tokens(self, text: str) -> int:
        return round(len(text.encode()) / _BYTES_PER_TOKEN)

    def _reply(self, prompt: str) -> str:
        messages = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": prompt}]
        request = {"model": self._model, "messages": messages, "max_tokens": ANSWER_TOKENS, "temperature": 0}
        for attempt in range(self.attempts):
            wait = self.first_wait * 2**attempt
            try:
                response = self._client.post(self._url, json=request)
            except httpx.RequestError as error:
                failure = "timed out" if isinstance(error, httpx.TimeoutException) else "cannot be reached"
            else:
                if response.status_code != 429 and not response.is_server_error:
                    return self._text(response)
                failure = f"answered {response.status_code}"
                if (asked := response.headers.get("Retry-After", "")).isdigit():
                    wait = max(wait, int(asked))
            if attempt + 1 < self.attempts:
                time.sleep(min(wait, _LONGEST_WAIT))
        raise UnidiomError(f"{self._url} {failure} ({self.attempts} tries); run again to resume")

    def _text(self, response: httpx.Response) -> str:
        if not response.is_success:  # the body is left out, because some servers echo the key in it
            remedy = (
                self._key_variable
                if response.status_code in (401, 403)
                else "the endpoint and the model's name"
            )
            raise UnidiomError(f"{self._url} answered {response.status_code}; check {remedy}")
        try:
            return str(response.json()["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            raise UnidiomError(
                f"{self._url} did not answer with a chat completion; check the endpoint"
            ) from None
