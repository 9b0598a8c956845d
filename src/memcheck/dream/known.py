"""What the store already says, so that it is not said again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from memcheck.language.cues.filters import LONGEST_ITEM
from memcheck.similarity.compare import contradicts, is_paraphrase
from memcheck.text.tokens import terms

# Only texts that share this much are compared closely, and only the closest few.
LEAST_SHARED, CLOSEST = 0.4, 5


class Known:
    """Texts, each with a label such as its file."""

    def __init__(self) -> None:
        self._texts: list[tuple[str, str, int]] = []
        self._holders: dict[str, list[int]] = defaultdict(list)

    def add(self, text: str, label: str) -> None:
        own = set(terms(text))
        for term in own:
            self._holders[term].append(len(self._texts))
        self._texts.append((text, label, len(own)))

    def add_prose(self, text: str, label: str) -> None:
        """Each line, and each sentence of a line that has several."""
        for line in text.split("\n"):
            line = re.sub(r"^\W*(?:\[[ xX]\] )?", "", line)
            for part in {line, *re.split(r"(?<=[.!?]) +|(?<=。)", line)}:
                if 0 < len(part) <= 2 * LONGEST_ITEM:
                    self.add(part, label)

    def repeated_by(self, text: str) -> str | None:
        same = (label for other, label in self._near(text) if is_paraphrase(text, other))
        return next(same, None)

    def opposed_by(self, text: str) -> list[str]:
        return [label for other, label in self._near(text) if contradicts(text, other)]

    def _near(self, text: str) -> Iterator[tuple[str, str]]:
        own = set(terms(text))
        shared = Counter(place for term in own for place in self._holders.get(term, ()))
        shares = (
            (-count / max(len(own), self._texts[place][2]), self._texts[place][:2])
            for place, count in shared.items()
        )
        for _, pair in sorted(row for row in shares if -row[0] >= LEAST_SHARED)[:CLOSEST]:
            yield pair
