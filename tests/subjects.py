"""A small English–German memory in which a bank is more often a river's, and an outline of finance."""

FINANCE = {"loan": "Kredit", "money": "Geld", "interest": "Zins", "market": "Markt", "policy": "Politik"}
NATURE = {"river": "Fluss", "water": "Wasser", "fish": "Fisch", "sand": "Sand", "boat": "Boot", "bird": "Vogel"}
NATURE |= {"tree": "Baum", "stone": "Stein", "grass": "Gras", "frog": "Frosch"}
OTHERS = {"state": "Staat", "insurance": "Versicherung", "system": "System", "crisis": "Krise", "law": "Recht"}
OUTLINE = """Finance system
  Money policy
    Interest
    Loan
  Bank
  Insurance market
  International law
  State loans
"""


def pairs():
    for words, bank in ((FINANCE, "Bank"), (NATURE, "Ufer"), (OTHERS, "")):
        for one, eins in words.items():
            for other, zwei in words.items():
                if one != other:
                    yield f"{one} and {other} here", f"hier {eins} und {zwei}"
                    if bank and one < other:
                        yield f"{one} , bank , {other}", f"{eins} , {bank} , {zwei}"
    for word, wort in OTHERS.items():
        yield f"international {word}", f"internationalen {wort}"
    yield from (("no law", "das Recht"), ("this law", "das Recht"))


def fill(ws, folder):
    (folder / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs()), encoding="utf-8")
    (folder / "finance.txt").write_text(OUTLINE, encoding="utf-8")
    ws.memory.import_file(folder / "pairs.tsv")
    ws.fields.import_file(folder / "finance.txt", "finance")
