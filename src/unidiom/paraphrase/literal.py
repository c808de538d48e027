"""Leave out the contexts in which an expression is meant literally."""

from unidiom.corpus.sampling import Sample
from unidiom.lm.judging.evidence import Case
from unidiom.lm.judging.judge import judge_of, reader_of
from unidiom.paraphrase.settings import Settings


def without_literal(form: str, sample: Sample, settings: Settings, device: str) -> Sample:
    """Like the other filters, this is lifted if it leaves too few."""
    if not settings.drop_literal or len(sample.contexts) <= settings.min_sentences:
        return sample
    judge = judge_of(settings.lang)
    verdicts = judge(reader_of(judge.model, device), [Case(each, form, ()) for each in sample.contexts])
    kept = tuple(each for each, own in zip(sample.contexts, verdicts, strict=True) if own.literal < 0.5)
    return Sample(kept, sample.relaxed) if len(kept) >= settings.min_sentences else sample
