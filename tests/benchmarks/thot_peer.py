"""Thot, for `statistical.py`, which runs this with an interpreter that has `sil-machine[thot]`.

    thot_peer.py FOLDER

From train.tsv and tune.tsv (segmented source, tab, target) it translates test.txt into test.json. The steps, the
configuration, the tokeniser and the truecaser are those of sil-machine's own jobs, and each step's result is kept.
To save hours, it aligns with fast_align where they use an HMM, and tunes for fewer trials on fewer sentences.
"""

import json
import shutil
import sys
import time
from pathlib import Path

import machine
from machine.corpora import ParallelTextCorpus, ParallelTextRow
from machine.tokenization import LatinWordDetokenizer, LatinWordTokenizer
from machine.translation import TrainStats, UnigramTruecaser
from machine.translation.thot import ThotSmtModelTrainer, ThotSmtParameters, ThotWordAlignmentModelType
from machine.translation.thot.simplex_model_weight_tuner import SimplexModelWeightTuner
from machine.translation.thot.thot_train_progress_reporter import ThotTrainProgressReporter
from machine.translation.thot.thot_utils import load_smt_decoder, load_smt_model, to_sentence

ALIGNMENT = ThotWordAlignmentModelType.FAST_ALIGN
TRIALS = 40
"""It stops by itself after 30."""


def say(*words):
    print(f"Thot, {time.process_time():.0f} s:", *words, flush=True)


def lines(path):
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def pairs(path):
    tokenise = LatinWordTokenizer().tokenize
    return [(source.split(), list(tokenise(target))) for source, target in (line.split("\t") for line in lines(path))]


def lowered(words):
    return [word.lower() for word in words]


def runs(sentences, longest):
    return {" ".join(s[at : at + n]) for s in sentences for at in range(len(s)) for n in range(1, longest + 1)}


def train(folder):
    shutil.copytree(Path(machine.__path__[0]) / "jobs/thot/thot-new-model", folder, dirs_exist_ok=True)
    truecaser, rows = UnigramTruecaser(), []
    for n, (source, target) in enumerate(pairs(folder / "train.tsv")):
        truecaser.train_segment(target)
        if 0 < len(source) <= 200 and 0 < len(target) <= 200:
            rows.append(ParallelTextRow("train", [n], [n], source, lowered(target)))
    truecaser.save(folder / "cases.txt")
    corpus = ParallelTextCorpus.from_parallel_rows(rows)
    with ThotSmtModelTrainer(ALIGNMENT, corpus, folder / "smt.cfg") as trainer:
        trainer._train_language_model(folder / "lm/trg.lm", 3, corpus)
        reporter = ThotTrainProgressReporter(None, None)
        trainer._train_translation_model(folder / "tm/src_trg", corpus, len(rows), reporter)
    (folder / "tm/src_trg.ttable").rename(folder / "phrases.txt")


def tune_language_model(folder, targets):
    """On the n-grams that these sentences can reach, since it loads them all for each of 200 trials."""
    wanted = runs([["<s>", *target, "</s>"] for target in targets], 3)
    part = folder / "part.lm"
    rows = (row for row in lines(folder / "lm/trg.lm") if row.count(" ") == 2 or row.rsplit(" ", 2)[0] in wanted)
    part.write_text("".join(row + "\n" for row in rows), encoding="utf-8")
    with ThotSmtModelTrainer(ALIGNMENT, None, folder / "smt.cfg") as trainer:
        trainer._tune_language_model(part, targets, 3)
    shutil.copy(folder / "part.lm.weights", folder / "lm/trg.lm.weights")


def filter_phrases(folder, sources):
    """As its own tuning does: the whole table takes minutes to load."""
    wanted = {run.encode() for run in runs(sources, 60)}
    with (folder / "phrases.txt").open("rb") as whole, (folder / "tm/src_trg.ttable").open("wb") as part:
        part.writelines(line for line in whole if line.split(b" ||| ")[1] in wanted)


class Tuner(SimplexModelWeightTuner):
    """It keeps one model loaded."""

    def __init__(self, model):
        super().__init__(ALIGNMENT, max_function_evaluations=TRIALS)
        self.model = model

    def _generate_translations(self, parameters, sources):
        self.model.weights = parameters.model_weights
        decoder = load_smt_decoder(self.model, parameters)
        # The bare decoder, which spares it the word alignment and confidences of a full result.
        return [list(decoder.translate(to_sentence(source)).target) for source in sources]

    def _calculate_bleu(self, parameters, *corpora):
        error = super()._calculate_bleu(parameters, *corpora)
        say(f"BLEU {1 - error:.4f} with", [round(weight, 3) for weight in parameters.model_weights])
        return error


def main(folder):
    if not (folder / "phrases.txt").exists():
        train(folder)
    tuning, test = pairs(folder / "tune.tsv"), [line.split() for line in lines(folder / "test.txt")]
    sources, targets = [source for source, _ in tuning], [lowered(target) for _, target in tuning]
    if not (folder / "part.lm.weights").exists():
        tune_language_model(folder, targets)
    filter_phrases(folder, sources + test)
    parameters, weights = ThotSmtParameters.load(folder / "smt.cfg"), folder / "weights.json"
    tuner = Tuner(load_smt_model(ALIGNMENT, parameters))
    say("loaded")
    if not weights.exists():
        parameters.model_weights = [1.0] * 7 + [0.0]
        tuned = tuner.tune(parameters, sources[::2], targets[::2], TrainStats(), lambda status: None)
        weights.write_text(json.dumps(tuned.model_weights))
    parameters.model_weights = json.loads(weights.read_text())
    truecase, detokenise = UnigramTruecaser(folder / "cases.txt").truecase, LatinWordDetokenizer().detokenize
    start = time.process_time()
    drafts = [detokenise(truecase(words)) for words in tuner._generate_translations(parameters, test)]
    (folder / "test.json").write_text(json.dumps({"seconds": time.process_time() - start, "drafts": drafts}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
