"""What the words in a table's header row and status column mean."""

import re
from typing import NamedTuple

from workbench.model import TermStatus
from workbench.text.folding import fold
from workbench.text.languages import is_language_code


def by_spelling(words: dict[str, str]) -> dict[str, str]:
    """From each meaning's spellings, with spaces between them, to the meaning of each spelling."""
    return {word: meaning for meaning, spellings in words.items() for word in spellings.split()}


_ROLES = by_spelling({
    "source": "source src original term terms word headword quelle ausgangstext benennung begriff "
    "原文 源 源文 原语 源语 术语 词条 词语 词汇 原词 名称",
    "target": "target tgt trg translation translations equivalent rendering ziel zieltext übersetzung "
    "译文 目标 目标语 目的语 译语 译名 翻译 译法",
    "status": "status termstatus usagestatus 状态 术语状态",
    "forbidden": "forbidden 禁用 是否禁用",
    "note": "note notes comment comments remark remarks definition description explanation anmerkung kommentar notiz "
    "备注 注释 说明 注 附注 定义 释义 解释",
    "number": "# no nr id index number row 序号 编号 行号",
})  # fmt: skip
_LANGUAGES = by_spelling({
    "zh": "chinese chinesisch cn 中 中文 汉语 汉文 华语",
    "zh-Hans": "simplifiedchinese chinesesimplified 简体 简体中文 中文简体 简中",
    "zh-Hant": "traditionalchinese chinesetraditional 繁体 繁体中文 中文繁体 繁中",
    "en": "english englisch eng 英 英文 英语 英译",
    "en-US": "englishus usenglish englishunitedstates americanenglish",
    "en-GB": "englishuk ukenglish englishunitedkingdom britishenglish",
    "de": "german deutsch 德文 德语",
    "fr": "french français 法文 法语",
    "es": "spanish español 西班牙文 西班牙语",
    "it": "italian 意大利文 意大利语",
    "pt": "portuguese 葡萄牙文 葡萄牙语",
    "ru": "russian 俄文 俄语",
    "ja": "japanese 日文 日语 日本语",
    "ko": "korean 韩文 韩语",
    "ar": "arabic 阿拉伯文 阿拉伯语",
    "th": "thai 泰文 泰语",
    "vi": "vietnamese 越南文 越南语",
    "nl": "dutch 荷兰文 荷兰语",
})  # fmt: skip
_STATUSES = by_spelling({
    "preferred": "preferred approved recommended standard validated confirmed bevorzugt preferredterm "
    "首选 推荐 优先 标准 批准 已批准 已审核 已确认",
    "admitted": "admitted allowed accepted permitted alternative zugelassen erlaubt admittedterm "
    "允许 可用 许用 备选 可接受",
    "forbidden": "forbidden deprecated prohibited banned rejected obsolete superseded avoid donotuse don'tuse "
    "notrecommended verboten deprecatedterm supersededterm 禁用 禁止 禁止使用 弃用 已弃用 废弃 拒用 不推荐 勿用 停用 "
    "notapproved unapproved disapproved notallowed notpermitted notaccepted notacceptable unacceptable wrong incorrect "
    "error mistranslation reject refused discouraged blacklisted neveruse falsch abgelehnt unzulässig "
    "错误 错 错译 误译 不正确 不建议 不建议使用 不推荐使用 不可用 不允许 "
    "不批准 未批准 未通过 不通过 不采用 拒绝 已拒绝 驳回 否决",
})  # fmt: skip
_CODE = re.compile(r"[a-z]{2}([-_][a-z]{2,4}){0,2}")
_FILLER = re.compile(r"(?<![a-z])(source|target|terms?|translation|text|name|sentence|segment|language)(?![a-z])"
                     r"|术语|名称|词条|词汇|文本|句子|原文|译文|译名|翻译|语言")  # fmt: skip
_PLAIN_FILLER = re.compile(r"(terms?|text|sentence|segment|language|术语|文本|句子|语言|词)$")
_NOISE = re.compile(r"[\s()\[\]:.*_/-]")


class Heading(NamedTuple):
    role: str
    """language, source, target, status, forbidden, note or number; empty for words that name no column."""
    code: str = ""


def heading(cell: str) -> Heading:
    name = fold(cell[:60]).strip().removeprefix("# ")
    word = _NOISE.sub("", name)
    if role := _ROLES.get(word) or _ROLES.get(_PLAIN_FILLER.sub("", word)):
        return Heading(role)
    bare = _FILLER.sub("", name).strip(" ()[]:*_-")
    before, _, inside = bare.partition("(")
    for attempt in (bare, inside, before.strip()):
        if code := _LANGUAGES.get(_NOISE.sub("", attempt)):
            return Heading("language", code)
        if _CODE.fullmatch(attempt) and is_language_code(attempt):
            return Heading("language", attempt)
    return Heading("")


def status_of(word: str) -> TermStatus | None:
    status = _STATUSES.get(_NOISE.sub("", fold(word)).replace("!", "").removesuffix("admnsts"))
    return TermStatus(status) if status else None
