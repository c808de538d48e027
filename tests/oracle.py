"""The paper's generation and attention reranking, written plainly: one model pass for each variant.

The engines are tested and timed against this. Like the authors' code, it batches a cluster's sentences
when generating and a sentence's candidates when reranking.
"""

import string

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

BATCH = 32
HEADS = [
    ["cls"],
    ["lm_head"],
    ["predictions"],
    ["vocab_transform", "activation", "vocab_layer_norm", "vocab_projector"],
]


class Oracle:
    def __init__(self, name):
        self.tokenizer = tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForMaskedLM.from_pretrained(name, attn_implementation="eager").eval()
        names = next(names for names in HEADS if hasattr(self.model, names[0]))
        self.head = torch.nn.Sequential(*(getattr(self.model, name) for name in names))
        self.mask = tokenizer.mask_token_id
        tokens = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
        pieces = [tokenizer.convert_tokens_to_string([token]).strip() for token in tokens]
        self.starts = [token[0] in "Ġ▁" for token in tokens]
        if "##s" in tokens:
            self.starts = [not token.startswith("##") for token in tokens]
            pieces = [piece.removeprefix("##") for piece in pieces]
        self.words = [piece.isalnum() for piece in pieces]
        marks = set(string.punctuation + "“”‘’…")
        self.banned = torch.tensor([bool(piece) and set(piece) <= marks for piece in pieces])

    def _run(self, rows, **options):
        batch = self.tokenizer.pad({"input_ids": rows}, return_tensors="pt")
        return self.model.base_model(**batch, **options)

    def _sides(self, context):
        encoding = self.tokenizer(context.text)
        first, last = encoding.char_to_token(context.start), encoding.char_to_token(context.end - 1)
        return encoding["input_ids"][:first], encoding["input_ids"][last + 1 :]

    def _slot_states(self, sides, fill):
        """Shaped (sentence, place in the fill, width)."""
        states = []
        for start in range(0, len(sides), BATCH):
            batch = sides[start : start + BATCH]
            outputs = self._run([left + fill + right for left, right in batch]).last_hidden_state
            states += [own[len(left) :][: len(fill)] for own, (left, _) in zip(outputs, batch, strict=True)]
        return torch.stack(states)

    @torch.inference_mode()
    def vectors(self, contexts):
        """What clustering compares: the input of the vocabulary projection."""
        caught = []
        with self.model.get_output_embeddings().register_forward_pre_hook(
            lambda _, given: caught.extend(given)
        ):
            self.head(self._slot_states([self._sides(context) for context in contexts], [self.mask])[:, 0])
        return caught[0].numpy()

    def _best(self, sides, fill, count):
        """The best tokens for each mask. The projection is linear, so logits average as states do."""
        states = self._slot_states(sides, fill)
        for place in (place for place, token in enumerate(fill) if token == self.mask):
            logits = self.head(states[:, place])
            scores = logits.mean(0).masked_fill(self.banned, -torch.inf).log_softmax(0)
            tokens = [
                t for t in scores.topk(500).indices.tolist() if self.words[t] and (place or self.starts[t])
            ]
            yield [(token, scores[token].item()) for token in tokens[:count]]

    def _generate(self, sides, expression):
        mask = self.mask
        singles = {(token,): score for token, score in next(self._best(sides, [mask], 11))}
        pairs = {}
        for place, choices in enumerate(self._best(sides, [mask, mask], 5)):
            for first, score in choices:
                for second, more in next(self._best(sides, [mask, first] if place else [first, mask], 5)):
                    pair = (second, first) if place else (first, second)
                    pairs[pair] = max(pairs.get(pair, -torch.inf), (score + more) / 2)
        inner = {}
        for scores in (singles, pairs):
            others = [tokens for tokens in scores if self._text(tokens).lower() != expression]
            inner.update({tokens: scores[tokens] for tokens in sorted(others, key=scores.get)[-10:]})
        return inner

    def _recover(self, left, right, candidates):
        """For each candidate, the log probabilities of the five words that the slot attends to most."""
        ids = [*left, self.mask, self.mask, *right]
        weights = self._run([ids], output_attentions=True).attentions[-1][0, :, len(left) : len(left) + 2]
        order = weights.mean((0, 1)).argsort(descending=True).tolist()
        chosen = [at for at in order if self.words[ids[at]] and self.starts[ids[at]]][:5]
        hidden = [self.mask if at in chosen else token for at, token in enumerate(ids)]
        rows = [[*hidden[: len(left)], *tokens, *hidden[len(left) + 2 :]] for tokens in candidates]
        states = self._run(rows).last_hidden_state
        places = [[at if at < len(left) else at + len(tokens) - 2 for at in chosen] for tokens in candidates]
        scores = self.head(torch.stack([states[i, own] for i, own in enumerate(places)])).log_softmax(-1)
        return scores[:, range(len(chosen)), [ids[at] for at in chosen]]

    def _text(self, tokens):
        return self.tokenizer.decode(tokens).strip()

    @torch.inference_mode()
    def __call__(self, expression, contexts):
        """{text: (inner, outer)} for one cluster, before the edit-distance filter."""
        sides = [self._sides(context) for context in contexts]
        inner = self._generate(sides, expression)
        outer = torch.cat([self._recover(left, right, inner) for left, right in sides], dim=1).mean(1)
        return {self._text(tokens): (inner[tokens], outer[i].item()) for i, tokens in enumerate(inner)}
