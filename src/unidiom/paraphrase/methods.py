"""The ways to rank paraphrases for clusters, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from unidiom.lm.models import Models
from unidiom.paraphrase import paper
from unidiom.paraphrase.records import Cluster, Paraphrase
from unidiom.paraphrase.settings import Settings
from unidiom.text.spans import Context


@dataclass(frozen=True)
class Method:
    paraphrase: Callable[[Models, Sequence[Cluster], Settings], list[tuple[Paraphrase, ...]]]
    # The context whose slot is masked to cluster and to retrieve a sense.
    slot: Callable[[Context, Settings], Context] = lambda context, _settings: context


METHODS = {"paper": Method(paper.paraphrase_clusters)}
