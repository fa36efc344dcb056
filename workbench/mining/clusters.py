"""What clustering gives."""

from typing import NamedTuple

from workbench.evaluation.charts import Chart
from workbench.fields.model import STEPS, Theme

MOST_CLUSTERS = 50


class Member(NamedTuple):
    origin: str
    """Its file, document, memory or corpus, or its topic in a labelled table."""
    number: int
    """Of its paragraph, unit or row, from 1; 0 for a whole document."""
    opening: str
    cosine: float
    """With the centre of its cluster."""


class Cluster(NamedTuple):
    members: list[Member]
    """The most typical first."""
    field: Theme | None
    concepts: list[Theme]
    words: list[str]


class Grouping(NamedTuple):
    clusters: list[Cluster]
    """The largest first."""
    notices: list[str]


class Gain(NamedTuple):
    """Means over the seeds, each with its standard deviation."""

    step: str
    purity: float
    nmi: float
    ari: float
    purity_sd: float
    nmi_sd: float
    ari_sd: float
    empty: int
    """Texts that are like no cluster, mostly for want of any concept. They are scored as part of the largest."""


class Comparison(NamedTuple):
    ontology: str
    texts: int
    topics: int
    seeds: int
    gains: list[Gain]
    notices: list[str]

    def charts(self) -> list[Chart]:
        steps, purity, nmi, ari, *_ = zip(*self.gains, strict=True)
        series = {"Purity": purity, "NMI": nmi, "ARI": ari}
        return [Chart("Agreement with the topics", "Vector", [STEPS[step] for step in steps], series, bars=True)]
