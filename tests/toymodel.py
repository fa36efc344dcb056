"""A language small enough for a real model to learn in seconds. The words are model-written."""

import random
from importlib.util import find_spec
from itertools import product

import pytest

from workbench import Workspace
from workbench.drafts.neural.runs import Plan

needs_extra = pytest.mark.skipif(not find_spec("transformers"), reason="the neural extra is not installed")

PEOPLE = {"老师": "teacher", "学生": "student", "医生": "doctor", "农民": "farmer", "诗人": "poet", "司机": "driver"}
VERBS = {"参观": "visits", "喜欢": "likes", "描绘": "paints", "保护": "protects", "寻找": "seeks", "记得": "remembers"}
KINDS = {"古老": "ancient", "美丽": "beautiful", "安静": "quiet", "著名": "famous", "遥远": "distant", "热闹": "lively"}
PLACES = {"寺庙": "temple", "花园": "garden", "村庄": "village", "博物馆": "museum", "湖泊": "lake", "宫殿": "palace"}
PAIRS = [
    (f"{who}{does}{kind}的{place}。", f"The {PEOPLE[who]} {VERBS[does]} the {KINDS[kind]} {PLACES[place]}.")
    for who, does, kind, place in product(PEOPLE, VERBS, KINDS, PLACES)
]
random.Random(1).shuffle(PAIRS)
PARALLEL, UNSEEN = PAIRS[:1000], PAIRS[1200:]
PLAN = Plan(rounds=1, first_steps=110, steps=6, width=64, layers=1)
_made = {}


def fill(ws, folder):
    """Each corpus also repeats some of the pairs, and so some of what is held out."""
    (file := folder / "toy.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in PARALLEL), encoding="utf-8")
    ws.memory.import_file(file)
    for side in 0, 1:
        lines = [both[side] for both in PAIRS[850 : 1050 + 50 * side]]
        (file := folder / f"alone {side}.txt").write_text("\n\n".join(lines), encoding="utf-8")
        ws.corpora.import_file(file, language=ws.pair[side].tag)


def trained(tmp_path_factory):
    """A finished run, made once. Copy its folder before going on with it."""
    if not _made:
        folder = tmp_path_factory.mktemp("toy")
        with Workspace.create(folder / "toy.workbench") as ws:
            fill(ws, folder)
            _made["run"] = ws.neural.train(PLAN, folder=folder / "模型")
    return _made["run"]
