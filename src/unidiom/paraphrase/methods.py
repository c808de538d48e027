"""The ways to rank paraphrases for clusters, by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from unidiom.lm.engine import Engine
from unidiom.lm.models import Models
from unidiom.lm.probes import Frame
from unidiom.paraphrase import paper
from unidiom.paraphrase.best import plurals, ranking, slots
from unidiom.paraphrase.records import Cluster, Entry, Paraphrase
from unidiom.paraphrase.settings import Settings
from unidiom.text.spans import Context


@dataclass(frozen=True)
class Method:
    paraphrase: Callable[[Models, Sequence[Cluster], Settings], list[tuple[Paraphrase, ...]]]
    # Makes the frame, for a context in a language, that is used to cluster and to retrieve a sense.
    frame: Callable[[Engine, Context, str], Frame]
    # Picks the entry of a lexicon that answers for a form.
    entry: Callable[[Mapping[str, Entry], str, Settings], Entry | None]


METHODS = {
    "best": Method(ranking.paraphrase_clusters, slots.slot_frame, plurals.pooled_entry),
    "paper": Method(
        paper.paraphrase_clusters, lambda engine, context, _: engine.frame(context), paper.entry_of
    ),
}
