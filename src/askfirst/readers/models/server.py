"""A model behind an OpenAI-compatible server."""

from __future__ import annotations

import json
import os
from typing import Any
from urllib.parse import urlsplit

import openai

from askfirst.errors import InputError, ModelUnavailable
from askfirst.readers.models import Prompt

CONNECT_SECONDS = 5
REPLY_SECONDS = 300
"""Long enough for a small model on two cores that is serving eight requests at once."""
RETRIES = 2
_LONGEST_DETAIL = 300


class ServerModel:
    """Safe to share between threads. The client retries, and obeys a Retry-After."""

    def __init__(self, name: str, url: str, key: str | None) -> None:
        self._name, self._key = name, key
        self._host = urlsplit(url).netloc.rpartition("@")[2]
        self._rejected: set[str] = set()
        # Whatever is left unset, the client takes from the OPENAI_ variables, and would send here.
        theirs = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        names = ("OpenAI-Organization", "OpenAI-Project", *(h.partition(":")[0] for h in theirs))
        headers: dict[str, Any] = {name.strip(): openai.omit for name in names}
        self._client = openai.OpenAI(
            base_url=url,
            api_key=key or "none",
            admin_api_key="",
            default_headers={**headers, "Authorization": f"Bearer {key or 'none'}"},
            timeout=openai.Timeout(REPLY_SECONDS, connect=CONNECT_SECONDS),
            max_retries=RETRIES,
        )

    def complete(self, prompt: Prompt) -> str:
        """The model's reply; empty if it ran past the limit."""
        settings = {"temperature": 0, "max_tokens": prompt.most_tokens}
        sent: dict[str, Any] = {k: v for k, v in settings.items() if k not in self._rejected}
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._name,
                messages=prompt.messages,  # type: ignore[arg-type]
                **sent,
            )
        except openai.BadRequestError as error:
            # Hosted models that reason before they reply take neither setting.
            if error.param in sent:
                self._rejected.add(str(error.param))
                return self.complete(prompt)
            raise InputError(self._fault("rejected the request", error)) from None
        except openai.APITimeoutError:
            raise ModelUnavailable(self._fault("did not reply in time")) from None
        except openai.APIConnectionError:
            cause = "cannot be reached, or broke off its reply. Check that it is running"
            raise ModelUnavailable(self._fault(cause)) from None
        except openai.APIStatusError as error:
            raise ModelUnavailable(self._fault(_cause(error.status_code), error)) from None
        return self._content(response.content)

    def close(self) -> None:
        """Close the connections."""
        self._client.close()

    def _content(self, body: bytes) -> str:
        try:
            choice = json.loads(body)["choices"][0]
        except (ValueError, LookupError, TypeError, RecursionError):
            choice = None
        match choice:
            case {"finish_reason": "length" | "content_filter"}:
                return ""
            case {"message": {"content": str(content)}, "finish_reason": "stop" | "eos"}:
                return content
        cause = "did not send a whole chat completion. Its URL usually ends in /v1"
        raise ModelUnavailable(self._fault(cause))

    def _fault(self, cause: str, error: openai.APIStatusError | None = None) -> str:
        message = f"The model server at {self._host} {cause}."
        said = error.body.get("message") if error and isinstance(error.body, dict) else None
        # A server that turns a key away often quotes it, in whole or in part.
        if not isinstance(said, str) or (error and error.status_code in (401, 403)):
            return message
        said = said.replace(self._key, "…") if self._key else said
        return f"{message} It said: {' '.join(said.split())[:_LONGEST_DETAIL]}"


def _cause(status: int) -> str:
    if status in (401, 403):
        return f"refused permission ({status}). Check ASKFIRST_MODEL_KEY"
    if status == 404:
        return "has no such model or path (404). Check the name, and that the URL ends in /v1"
    if status == 429:
        return "is limiting the rate of requests (429). Try again later"
    return f"failed with status {status}"
