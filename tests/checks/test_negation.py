import pytest


def is_flagged(ws, source, target, drafted=True):
    return any(finding.rule == "negation" for finding in ws.checks.pair(source, target, drafted=drafted))


@pytest.mark.parametrize(
    ("source", "wrong", "right"),
    [
        ("周一不开放。", "It is open on Mondays.", "It isn’t open on Mondays."),
        ("这座桥从未重建。", "The bridge was rebuilt.", "The bridge was never rebuilt."),
        ("禁止吸烟。", "Smoke here.", "Smoking is prohibited."),
        ("不开放，也不收费。", "It is not open, and charges.", "It is not open, and is free."),
        ("一号馆开放。", "Hall 1 is not open.", "Hall No. 1 is open."),
    ],
)
def test_a_draft_that_loses_or_gains_a_negation_is_flagged(ws, source, wrong, right):
    assert is_flagged(ws, source, wrong) and is_flagged(ws.reversed(), wrong, source)
    assert not is_flagged(ws, source, right) and not is_flagged(ws.reversed(), right, source)
    assert not is_flagged(ws, source, wrong, drafted=False)


@pytest.mark.parametrize("source", ["未来不断发展。", "不仅有不锈钢。", "是不是无锡？", "不得不去。", "不久就到了。"])
def test_what_only_looks_like_a_negation_passes(ws, source):
    assert not is_flagged(ws, source, "Plain words.")
