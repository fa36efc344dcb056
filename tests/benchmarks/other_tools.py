"""Other programs read our exports: uv run --with translate-toolkit tests/benchmarks/other_tools.py

OmegaT (with a JDK) and LibreOffice are Debian's. A program that is not installed is passed over, and named.
"""

import csv
import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path

from measuring import scratch

from workbench import Workspace, demo
from workbench.documents.segmenting import by_paragraph

OMEGAT = Path("/usr/share/omegat/OmegaT.jar")
PROJECT = """<omegat><project version="1.0">{}<source_lang>zh-CN</source_lang><target_lang>en-US</target_lang>
<sentence_seg>false</sentence_seg><support_default_translations>true</support_default_translations></project></omegat>"""
AWKWARD = [
    ("𠮷祥", "good fortune", "preferred", 'Two lines,\nand a "quotation"'),
    ("研发", "R&D <lab>", "preferred", ""),
    ("龍井", 'Longjing, the "Dragon Well" tea', "admitted", "繁體"),
    ("零零七", "007", "preferred", "=1+1"),
    ("麻花", "Müller’s twist", "forbidden", ""),
]
failures = []


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8")
    assert not done.returncode, done.stderr


def compare(what, expected, found):
    missing = set(expected) - set(found)
    print(f"  {what}: {len(set(expected)) - len(missing)} of {len(set(expected))}", *sorted(missing)[:3])
    failures.extend([what] * bool(missing or not expected))


def export_everything(folder):
    """The pairs of the memory, the glossary and the brochure."""
    with Workspace.create(folder / "sample.workbench") as ws:
        demo.fill(ws)
        for term in AWKWARD:
            ws.glossary.add(*term)
        editor = ws.documents.open("brochure.docx")
        for segment in editor.segments():
            editor.confirm(segment.number, f"No. {segment.number} is Linxi’s (临溪 𠮷) R&D <lab>.")
        ws.memory.export(folder / "memory.tmx")
        units = [stored.unit[:2] for memory in ws.memory.all() for stored in ws.memory.units(memory.name, limit=9999)]
        for extension in ("tmx", "tbx", "csv", "txt", "xlsx"):
            ws.glossary.export(folder / f"terms.{extension}")
        ws.documents.export("brochure.docx", folder / "english.docx", force=True)
        for name in ("review.xlf", "review.docx"):
            ws.documents.review("brochure.docx").send(folder / name)
        ws.documents.add(folder / "review.xlf")
        agency = ws.documents.open("review.xlf")
        agency.replace("No.", "Number")
        ws.documents.export("review.xlf", folder / "returned.xlf", force=True)
        return units, list(ws.glossary.pairs()), editor.segments()


def allowed(terms):
    return [term[:2] for term in terms if term.status != "forbidden"]


def omegat(folder, units, terms, segments):
    project, settings = folder / "project", folder / "omegat"
    for name in ("source", "target", "tm/auto", "glossary", "dictionary", "omegat", "../omegat"):
        (project / name).mkdir(parents=True, exist_ok=True)
    places = "".join(f"<{n}_dir>__DEFAULT__</{n}_dir>" for n in ("source", "target", "tm", "glossary", "dictionary"))
    (project / "omegat.project").write_text(PROJECT.format(places), encoding="utf-8")
    shutil.copy(folder / "memory.tmx", project / "tm/auto")
    formatted = {segment.source.text for segment in segments}
    plain = {source: target for source, target in units if source not in formatted}
    (project / "source/text.utf8").write_text("\n\n".join(plain), encoding="utf-8")
    java = ["java", "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8", "-XX:TieredStopAtLevel=1"]
    run(*java, "-jar", OMEGAT, project, "--mode=console-translate", f"--config-dir={settings}")
    translated = (project / "target/text.utf8").read_text(encoding="utf-8").split("\n\n")
    right = [source for source, target in zip(plain, translated, strict=True) if (source, target) in units]
    compare("a text translated from memory.tmx", plain, right)
    files = {"memory.tmx": units} | {f"terms.{each}": allowed(terms) for each in ("tmx", "tbx", "txt", "csv")}
    reader = Path(__file__).with_name("OmegaTReads.java")
    run(*java, "-cp", OMEGAT, reader, settings, project, *(folder / name for name in files))
    for name, expected in files.items():
        text = re.sub(r"</?[a-z]\d+/?>", "", (folder / f"{name}.read").read_text(encoding="utf-8"))
        compare(name, expected, [tuple(entry.split("\1")) for entry in text.split("\2")])


def toolkit(folder, units, terms, segments):
    from translate.storage import factory

    pairs = [(segment.source.text, segment.target.text) for segment in segments]
    returned = [(source, target.replace("No.", "Number")) for source, target in pairs]
    files = {"memory.tmx": units, "terms.tmx": allowed(terms), "review.xlf": pairs, "returned.xlf": returned}
    for name, expected in files.items():
        compare(name, expected, [(unit.source, unit.target) for unit in factory.getobject(str(folder / name)).units])
    # It gives one translation for each concept.
    read = [(unit.source, unit.target) for unit in factory.getobject(str(folder / "terms.tbx")).units]
    known = {term[:2]: term.concept for term in terms}
    compare("terms.tbx, by concept", known.values(), [known.get(pair) for pair in read])


def libreoffice(folder, units, terms, segments):
    def converted(name, target, *options):
        profile = f"-env:UserInstallation={(folder / 'office').as_uri()}"
        run(
            "soffice",
            profile,
            "--headless",
            *options,
            "--convert-to",
            target,
            "--outdir",
            folder / "read",
            folder / name,
        )
        return (folder / "read" / name).with_suffix(f".{target[:3]}").read_text(encoding="utf-8-sig")

    # Its dialog asks for the separator and whether figures are text. The encoding is left to the byte order mark.
    for name, options in (("terms.csv", ["--infilter=CSV:44,34,0,1,1/2/2/2"]), ("terms.xlsx", [])):
        rows = csv.reader(converted(name, "csv:Text - txt - csv (StarCalc):44,34,76", *options).splitlines(True))
        expected = [(*term[:3], term.note) for term in terms]
        compare(name, expected, [(*row[:3], note.removeprefix("'")) for row in rows for note in row[3:]])
    body = [parts for parts in by_paragraph(segments) if parts[0].role not in ("header", "note", "box")]
    text = converted("english.docx", "txt:Text (encoded):UTF8")
    paragraphs = [" ".join(part.target.text for part in parts) for parts in body]
    compare("english.docx, paragraphs of the body", paragraphs, [each for each in paragraphs if each in text])
    text = re.sub(r"[\[{<]/?\d+[\]}>]", "", converted("review.docx", "txt:Text (encoded):UTF8"))
    cells = [side.text for segment in segments for side in (segment.source, segment.target)]
    compare("review.docx, cells", cells, [each for each in cells if each in text])


def main():
    with scratch() as folder:
        exported = export_everything(folder)
        for check, installed in (
            (omegat, OMEGAT.exists() and shutil.which("javac")),
            (toolkit, importlib.util.find_spec("translate")),
            (libreoffice, shutil.which("soffice")),
        ):
            if check.__name__ in (sys.argv[1:] or [check.__name__]):
                print(check.__name__ if installed else f"{check.__name__} is not installed")
                if installed:
                    check(folder, *exported)
    sys.exit(f"Failed: {', '.join(failures)}" if failures else 0)


if __name__ == "__main__":
    main()
