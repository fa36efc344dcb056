import gzip

import pytest
from lxml import etree

from workbench import WorkbenchError, Workspace
from workbench.mining.tagging import parts_of_speech
from workbench.text.languages import language

SOURCE, TARGET = "美丽的古镇坐落在河边。", "The beautiful town of Linxi lies by a river."
NATIVE = "The town lies by a river, and a stone bridge leads to the market.\n"


@pytest.fixture
def translated(ws):
    editor = ws.documents.open(ws.documents.add_text("\n".join([SOURCE] * 25), "town").name)
    editor.confirm(1, TARGET)
    return editor.document.name


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("en", "They quickly built two old bridges.", "pronouns adverbs verbs numerals adjectives nouns"),
        ("en", "The visit isn’t long.", "others nouns others others adjectives"),
        ("de", "Sie bauen in Berlin eine alte Brücke.", "pronouns verbs prepositions names others adjectives nouns"),
        ("zh", "我們在北京修建了3座寺廟。", "pronouns prepositions names verbs others numerals others nouns"),
    ],
)
def test_parts_of_speech(code, sentence, expected):
    assert parts_of_speech(language(code), sentence) == expected.split()


def test_the_figures_are_those_counted_by_hand(ws, translated):
    found = ws.reversed().profiles.compare(documents=[translated])
    source, translation = found.profiles
    assert (source.language, source.words, source.sentences, found.stretch) == ("zh-CN", 150, 25, 100)
    assert (translation.words, translation.types, translation.sentence_length) == (225, 9, 9)
    assert (translation.type_token_ratio, translation.standardised_ratio) == (9 / 225, 9 / 100)
    assert translation.lexical_density == pytest.approx(5 / 9)


def test_overuse_is_judged_by_the_reference_and_spares_names(run, translated, tmp_path):
    (guide := tmp_path / "guide.txt.gz").write_bytes(gzip.compress(NATIVE.encode() * 100))
    [by_file] = run("profile", "--document", translated, "--reference", guide, "--json")
    run("corpus", "import", guide)
    assert [by_file] == run("profile", "--document", translated, "--reference", "guide.txt", "--json")
    assert {word["word"] for word in by_file["overused"]} == {"beautiful", "of"}
    assert "Lexical density" in run("profile", "--document", translated, "--plot", tmp_path / "p.svg").stdout
    assert "adjectives" in "".join(etree.parse(tmp_path / "p.svg").getroot().itertext())


def test_too_little_text_and_the_wrong_language_are_refused(ws, tmp_path):
    with pytest.raises(WorkbenchError, match="needs 100 words or more, and the source has 6"):
        ws.profiles.compare(documents=[ws.documents.add_text(SOURCE).name])
    (guide := tmp_path / "guide.txt").write_text(NATIVE * 20)
    with pytest.raises(WorkbenchError, match="not Chinese"):
        ws.profiles.compare([guide])


def test_a_language_without_a_tagger_has_the_other_figures(tmp_path):
    (text := tmp_path / "ville.txt").write_text("Le pont est ancien. " * 50)
    with Workspace.create(tmp_path / "w.workbench", "fr", "en") as ws:
        [profile] = ws.profiles.compare([text]).profiles
    assert (profile.words, profile.sentence_length, profile.lexical_density) == (200, 4, None)
