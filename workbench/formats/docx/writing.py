"""Puts translations into the original Word file."""

from collections.abc import Mapping

from workbench.content import Content
from workbench.formats.docx.arranging import arrange
from workbench.formats.docx.building import Builder
from workbench.formats.docx.markup import child, name_of
from workbench.formats.docx.package import Package
from workbench.formats.docx.properties import Tailor
from workbench.formats.docx.stories import Story, stories
from workbench.formats.placing import readdressed, require_places
from workbench.formats.xmlfiles import Element, space_of
from workbench.text import languages


def write(name: str, data: bytes, translations: Mapping[str, Content], language: str) -> bytes:
    package = Package(name, data)
    changed, unplaced = set(), set(translations)
    for story in stories(package):
        if targets := _targets(story, translations):
            changed.add(story.part)
            unplaced -= story.paragraphs.keys()
        tailor = Tailor(story.formats.styles, space_of(story.root), languages.language(language))
        # In document order: a paragraph's codes count the elements of its text boxes as they were in the original.
        for paragraph in story.paragraphs.values():
            if paragraph in targets:
                Builder(paragraph, tailor).build(arrange(story.layout(paragraph), targets[paragraph]))
        for paragraph, target in targets.items():
            if not target.text:
                _drop_if_blank(paragraph)
    require_places(name, unplaced)
    return package.saved(changed) if changed else data


def _drop_if_blank(paragraph: Element) -> None:
    """One that is wholly left out leaves no empty line, unless it holds something or its cell or section needs it."""
    parent, following = paragraph.getparent(), paragraph.getnext()
    blank = all(name_of(each) == "pPr" for each in paragraph) and child(paragraph, "pPr", "sectPr") is None
    if blank and parent is not None and following is not None and name_of(following) == "p":
        parent.remove(paragraph)


def _targets(story: Story, translations: Mapping[str, Content]) -> dict[Element, Content]:
    targets = {paragraph: translations[key] for key, paragraph in story.paragraphs.items() if key in translations}
    for copy, original in story.originals.items():
        if original in targets and copy not in targets:
            targets[copy] = readdressed(
                targets[original], story.layout(original).content(), story.layout(copy).content()
            )
    return targets
