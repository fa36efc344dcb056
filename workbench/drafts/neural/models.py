"""A translation model in a transformers folder: loading one, making a new one, and turning text into its tokens."""

import io
import json
import shutil
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import langcodes
import sentencepiece
import torch
import transformers

from workbench.drafts.neural.fetching import OLD_WEIGHTS, WEIGHTS
from workbench.drafts.neural.texts import MARKERS, tidy
from workbench.errors import WorkbenchError, file_error
from workbench.text.languages import Language, Pair, is_language_code, language

MAX_TOKENS = 256
SPACE = "▁"
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu")
_LOCAL = {"local_files_only": True, "trust_remote_code": False}

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Model:
    """Marian (OPUS-MT, and those trained here) or T5."""

    def __init__(self, folder: Path, pair: Pair) -> None:
        if not (folder / "config.json").is_file():
            raise file_error(folder, "this is not a model's folder: it has no config.json.")
        if not (folder / WEIGHTS).is_file():
            raise file_error(folder, f"it has no {WEIGHTS}, and no other kind of weights is read.")
        self.pair = pair
        try:
            self._load(folder)
        except WorkbenchError as error:
            raise file_error(folder, str(error)) from None
        except Exception as error:  # each of the libraries has errors of its own for a damaged file
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise file_error(folder, f"the model cannot be loaded ({cause}).") from error

    def _load(self, folder: Path) -> None:
        if json.loads((folder / "config.json").read_bytes()).get("model_type") not in ("marian", "t5"):
            raise WorkbenchError("only Marian (OPUS-MT) and T5 models can be used.")
        with warnings.catch_warnings(action="ignore"):  # it recommends sacremoses, and never uses it
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, **_LOCAL)
        # Unmapped, or on Windows a better round could not take its place.
        self.net, loading = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            folder, use_safetensors=True, disable_mmap=True, dtype=torch.float32, output_loading_info=True, **_LOCAL
        )
        if loading["missing_keys"]:
            raise WorkbenchError("some of its weights are missing.")
        config = self.net.to(DEVICE).config
        self.start, self.end, self.pad = config.decoder_start_token_id, config.eos_token_id, config.pad_token_id
        self.markers: str = getattr(config, "markers", "")
        """Empty unless it was first trained here."""
        self._order = self._order_for(self.pair)

    def _order_for(self, pair: Pair) -> str:
        """What is put before a source to ask for the target language."""
        unfit = WorkbenchError(f"this model does not translate {pair}.")
        if self.net.config.model_type == "t5":
            tasks = getattr(self.net.config, "task_specific_params", None) or {}
            if not (task := tasks.get(f"translation_{pair.source.code}_to_{pair.target.code}")):
                raise unfit
            return str(task["prefix"])
        for code, ours in (self.tokenizer.source_lang, pair.source), (self.tokenizer.target_lang, pair.target):
            named = language(code) if code and is_language_code(code) else ours
            # A code without a name may be that of a family of languages.
            if named.code != ours.code and named.name != named.tag:
                raise unfit
        if not (orders := self.tokenizer.supported_language_codes):
            return ""
        code = "cmn" if pair.target.code == "zh" else langcodes.Language.get(pair.target.code).to_alpha3()
        for name in (f"{code}_{pair.target.script}", code, pair.target.code):
            if f">>{name}<<" in orders:
                return f">>{name}<< "
        raise unfit

    def source(self, text: str) -> list[int]:
        text = self._order + tidy(text, self.pair.source)
        return [*self.tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids, self.end]

    def target(self, text: str) -> list[int]:
        """Without the token that ends a sentence."""
        return list(self.tokenizer(text_target=text, add_special_tokens=False, split_special_tokens=True).input_ids)

    @cached_property
    def pieces(self) -> list[bytes]:
        """What each target token adds to the text, in UTF-8: a character may be spelt byte by byte."""
        count, special = self.net.get_output_embeddings().out_features, set(self.tokenizer.all_special_tokens)
        vocabulary = getattr(self.tokenizer, "target_encoder", None) or self.tokenizer.get_vocab()
        names = {id: name for name, id in vocabulary.items() if name not in special}
        return [
            bytes.fromhex(name[3:5]) if name.startswith("<0x") else name.replace(SPACE, " ").encode()
            for name in (names.get(id, "") for id in range(count))
        ]

    def text(self, tokens: Sequence[int]) -> str:
        return b"".join(map(self.pieces.__getitem__, tokens)).decode(errors="ignore")

    @cached_property
    def unspoken(self) -> list[int]:
        """Tokens that it may never choose by itself."""
        silent = {b"", *(marker.encode() for marker in self.markers)}
        return [id for id, piece in enumerate(self.pieces) if piece in silent and id != self.end]

    def save(self, folder: Path) -> None:
        """The weights are replaced last, and all at once."""
        # Marian would leave out its position vectors as constants, but training moves them.
        self.net._keys_to_ignore_on_save = None
        self.net.save_pretrained(part := folder.with_name(f".{folder.name}.part"))
        if not folder.exists():
            self.tokenizer.save_pretrained(part)
            part.rename(folder)
        else:
            (part / WEIGHTS).replace(folder / WEIGHTS)
            shutil.rmtree(part)


def convert(folder: Path) -> None:
    """PyTorch's weights-only reader takes tensors and plain values, and runs nothing."""
    net = transformers.MarianMTModel.from_pretrained(folder, use_safetensors=False, weights_only=True, **_LOCAL)
    net.save_pretrained(folder)
    del net
    (folder / OLD_WEIGHTS).unlink()


def vocabulary(sentences: Sequence[str], language: Language) -> bytes:
    """A SentencePiece model. A small one, since a rare piece is seen too seldom to be learnt."""
    letters = len(set().union(*sentences))
    # Joined, the characters of a small Chinese corpus would make too many rare pieces.
    joined = min(max(len(sentences) // 12, 500), 8000) // (1 if language.spaced else 4)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences), model_writer=(made := io.BytesIO()), model_type="bpe", minloglevel=2,
        vocab_size=300 + letters + joined, hard_vocab_limit=False, byte_fallback=True, character_coverage=0.9995,
        normalization_rule_name="identity", add_dummy_prefix=language.spaced, split_digits=True, num_threads=1,
        eos_id=0, unk_id=1, pad_id=2, bos_id=-1, user_defined_symbols=list(MARKERS),
    )  # fmt: skip
    return made.getvalue()


def create(folder: Path, pair: Pair, vocabularies: Sequence[bytes], width: int, layers: int) -> None:
    """An untrained model, laid out as those of OPUS-MT are."""
    folder.mkdir(exist_ok=True)
    sizes = []
    for made, name, listing in zip(vocabularies, ("source", "target"), ("vocab", "target_vocab"), strict=True):
        (folder / f"{name}.spm").write_bytes(made)
        pieces = sentencepiece.SentencePieceProcessor(model_proto=made)
        sizes.append(len(pieces))
        ids = {pieces.id_to_piece(id): id for id in range(len(pieces))}
        (folder / f"{listing}.json").write_text(json.dumps(ids), encoding="utf-8")
    settings = {"source_lang": pair.source.tag, "target_lang": pair.target.tag, "separate_vocabs": True}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings), encoding="utf-8")
    stack = {"layers": layers, "ffn_dim": 3 * width, "attention_heads": max(width // 64, min(width // 32, 4))}
    config = transformers.MarianConfig(
        vocab_size=sizes[0], decoder_vocab_size=sizes[1], share_encoder_decoder_embeddings=False, d_model=width,
        max_position_embeddings=2 * MAX_TOKENS, activation_function="relu", scale_embedding=True, dropout=0.15,
        init_std=0.5 * width**-0.5, eos_token_id=0, pad_token_id=2, decoder_start_token_id=2, markers=MARKERS,
        **{f"{half}_{name}": value for half in ("encoder", "decoder") for name, value in stack.items()},
    )  # fmt: skip
    transformers.MarianMTModel(config).save_pretrained(folder)
