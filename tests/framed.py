"""Model-written pairs with frames planted in them."""

import random

PLACES = {"杭州": "Hangzhou", "苏州": "Suzhou", "成都": "Chengdu", "桂林": "Guilin", "大理": "Dali", "洛阳": "Luoyang"}
THINGS = {
    "丝绸": "silk", "茶叶": "tea", "瓷器": "porcelain", "园林": "gardens", "温泉": "springs", "牡丹": "peonies",
    "美食": "food", "寺庙": "temples", "竹子": "bamboo", "音乐": "music", "石头": "stone", "葡萄": "grapes",
}  # fmt: skip
FORMS = (
    ("{p}素有“{a}{b}”之称。", "{p} is known as {a} {b}."),
    ("{a}是{p}的{b}之一。", "{a} is one of the {b} in {p}."),
    ("{p}以{a}闻名。", "{p} is famous for {a}."),
    ("{a}从{p}运到码头。", "{a} goes from {p} to the dock."),
    ("{p}的{a}的{b}。", "{p} {a} {b}."),
    ("不仅喜欢{a}，而且喜欢{b}。", "They not only like {a} but also like {b}."),
    ("{a}，{b}，{p}。", "{a}, {b}, {p}."),
)


def pairs(count=420):
    chance = random.Random(1)
    for n in range(count):
        chosen = {"p": chance.choice([*PLACES.items()])} | dict(
            zip("ab", chance.sample([*THINGS.items()], 2), strict=True)
        )
        yield tuple(FORMS[n % len(FORMS)][side].format(**{k: v[side] for k, v in chosen.items()}) for side in (0, 1))
