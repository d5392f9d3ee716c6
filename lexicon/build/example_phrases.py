"""Find the words that a dictionary's examples most often put beside a headword."""

from collections.abc import Sequence

MOST_COLLOCATIONS = 4
_PARTICLES = frozenset("이 가 을 를 은 는 의 에 와 과 로 으로 에서".split())


def collocations(word: str, examples: Sequence[str]) -> list[str]:
    """The commonest of the two-word examples, with a tilde for the headword: 택시 ~, ~를 쓰다.

    A phrase is as common as the examples that hold it. Of two that are as common, one in which the
    headword stands bare comes first, since a noun beside it says more than a verb does.
    """
    phrases: dict[str, tuple[str, bool]] = {}
    for example in examples:
        if example.count(" ") != 1 or word not in example:
            continue
        phrase = example.removesuffix(".")
        first, second = phrase.split(" ")
        if not (first.isalpha() and second.isalpha()):
            continue
        if second == word:
            phrases[phrase] = f"{first} ~", True
        elif first == word:
            phrases[phrase] = f"~ {second}", True
        elif first.startswith(word) and first[len(word) :] in _PARTICLES:
            phrases[phrase] = f"~{phrase[len(word) :]}", False
    text = "\n".join(examples) if phrases else ""
    ordered = sorted(phrases, key=lambda phrase: (-text.count(phrase), not phrases[phrase][1]))
    return [phrases[phrase][0] for phrase in ordered[:MOST_COLLOCATIONS]]
