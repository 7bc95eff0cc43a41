"""A model from Hugging Face or a folder, run in this process by the `local` extra."""

from __future__ import annotations

import threading
from typing import Any

from askfirst.errors import InputError, ModelUnavailable
from askfirst.readers.models import Prompt


class LocalModel:
    """Loaded when first needed. Threads take turns, since one reply keeps every core busy."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any] | None = None
        self._states: dict[str, tuple[list[int], Any]] = {}
        """For each style, its latest tokens and their attention state, which the next reuses."""

    def complete(self, prompt: Prompt) -> str:
        """The model's reply; empty if it ran past the limit."""
        with self._lock:
            self._loaded = self._loaded or self._load()
            return self._generate(*self._loaded, prompt)

    def close(self) -> None:
        """Let go of the weights."""
        with self._lock:
            self._loaded = None
            self._states.clear()

    def _load(self) -> tuple[Any, Any]:
        try:
            import torch
            from transformers import AutoModelForCausalLM, AutoTokenizer
        except ModuleNotFoundError as error:
            raise ModelUnavailable(
                f"Running a model here needs the optional libraries ({error.name} is missing). "
                'Install them from the askfirst folder with: pip install ".[local]". '
                "Or give the URL of a server that runs it, with --model-url."
            ) from None
        try:
            tokenizer = AutoTokenizer.from_pretrained(self._name, trust_remote_code=False)
            if not tokenizer.chat_template:
                raise ValueError("it has no chat template; name an instruction-tuned model")
            network = AutoModelForCausalLM.from_pretrained(self._name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            cause = str(error).strip().splitlines()[0]
            raise ModelUnavailable(f"The model {self._name} cannot be loaded: {cause}") from None
        return tokenizer, network.to(torch.accelerator.current_accelerator(True) or "cpu")

    def _generate(self, tokenizer: Any, network: Any, prompt: Prompt) -> str:
        import torch
        from transformers import DynamicCache

        tokens: list[int] = tokenizer.apply_chat_template(
            prompt.messages, add_generation_prompt=True, enable_thinking=False, return_dict=False
        )
        room = getattr(network.config, "max_position_embeddings", None)
        if room and len(tokens) + prompt.most_tokens > room:
            raise InputError(f"The text is too long for {self._name}, which takes {room} tokens.")
        style = prompt.messages[0]["content"]
        earlier, state = self._states.pop(style, ([], DynamicCache()))
        pairs = enumerate(zip(earlier, tokens[:-1], strict=False))
        shared = next((at for at, (a, b) in pairs if a != b), min(len(earlier), len(tokens) - 1))
        if spare := state.get_seq_length() - shared:
            state.crop(-spare)
        given = torch.tensor([tokens], device=network.device)
        output = network.generate(
            given,
            attention_mask=torch.ones_like(given),
            past_key_values=state,
            do_sample=False,
            max_new_tokens=prompt.most_tokens,
        )[0, len(tokens) :]
        self._states[style] = tokens, state
        if len(output) >= prompt.most_tokens:
            return ""
        return str(
            tokenizer.decode(output, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        )
