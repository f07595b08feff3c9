"""The specs that a log names: by a `game:` line, by a title, or only by its play."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from rollwrite.core.errors import NotASpec, RollwriteError
from rollwrite.core.fingerprint import is_fingerprint, split_fingerprint
from rollwrite.core.model import Spec
from rollwrite.core.templates import read_template, template_named, template_names
from rollwrite.language import Message, Quoted, Text, translations
from rollwrite.language.spelling import nearest
from rollwrite.log.lines import Line, plain
from rollwrite.log.vocabulary import Grammar, Vocabulary

_FILE = r"(?i)[^\s:]{1,200}\.toml\b"
_GROUPS = r"\b(?:[A-Za-z0-9]{3,5}+-){1,}+[A-Za-z0-9]++|\b(?:[A-Z0-9]{3,5}+ ){2,}+\w*+|\b\w{8,}"


class LogSpecs:
    """Finds the specs that logs name. A given `spec` overrides them, unless they pin others."""

    def __init__(
        self,
        load_spec: Callable[[str], Spec],
        fingerprint: Callable[[Spec], str],
        grammar_of: Callable[[Spec], Grammar[Any]],
        standard_games: Sequence[str],
        spec: Spec | None,
    ) -> None:
        self._load_spec = load_spec
        self._fingerprint = fingerprint
        self._grammar_of = grammar_of
        self._standard_games = standard_games  # what a log that names no spec can be
        self._spec = spec
        self.load = lru_cache(maxsize=64)(self._load_afresh)
        self._vocabulary = lru_cache(maxsize=16)(self._vocabulary_afresh)
        self._warned: set[str] = set()

    @property
    def settled(self) -> bool:
        """Whether one spec overrides whatever the logs name."""
        return self._spec is not None

    def _load_afresh(self, reference: str) -> Spec | Text:
        """Return the spec, or the reason why it cannot be loaded."""
        try:
            return self._load_spec(reference)
        except NotASpec:
            # Whoever handed the log in chose the file, and may get to read this message.
            return Message("log.not_a_spec", name=Quoted(split_fingerprint(reference)[0], 200))
        except RollwriteError as error:
            titled = None if error.file else self._by_title(reference)
            if titled:
                return self._load_spec(titled)
            return Message("log.bad_spec", error=error) if error.file else error.reason

    def used(self, reference: str, remarks: list[Text]) -> Spec | Text:
        """Load the spec for a game that is to be checked. Its warnings join `remarks`, once."""
        if self._spec:
            pin = _pin_of(reference)
            if pin and pin != (now := self._fingerprint(self._spec)):
                given = Quoted(self._spec.origin.reference)
                return Message("log.not_these_rules", spec=given, then=pin, now=now)
            return self._spec
        spec = self.load(reference)
        if isinstance(spec, Spec) and spec.origin.warnings and reference not in self._warned:
            self._warned.add(reference)
            for warning in spec.origin.warnings:
                remarks.append(Message("log.warning", text=warning))
        return spec

    def exists(self, reference: str) -> bool:
        return isinstance(self.load(reference), Spec)

    def vocabulary(self, reference: str | None) -> Vocabulary:
        """Return a spec's words, or those of every game if there is no such spec."""
        if reference is None or self._spec or not self.exists(reference):
            return self._any_game
        return self._vocabulary(reference)

    def _vocabulary_afresh(self, reference: str) -> Vocabulary:
        return self._vocabulary_of([self.load(reference)])

    def _vocabulary_of(self, specs: Iterable[Spec | Text]) -> Vocabulary:
        return Vocabulary((self._grammar_of(s), s) for s in specs if isinstance(s, Spec))

    @cached_property
    def _any_game(self) -> Vocabulary:
        return self._vocabulary_of(
            [self._spec] if self._spec else map(self.load, self._standard_games)
        )

    def is_like_spec(self, text: str) -> bool:
        """Say whether this is a file's name, a code or a template's name, even with a slip."""
        return bool(
            re.search(r"(?i)\.toml$|(?:\w{4}-){3}", text)
            or _pin_of(text)
            or nearest(text, template_names(), 0.8)
            or self.exists(text)
        )

    def playing(self, line: Line) -> str | None:
        """Name the standard game to which this line belongs, if that leaves no doubt."""
        if self._spec:
            return None
        wordings = {game: self.vocabulary(game) for game in self._standard_games}
        games = [game for game, words in wordings.items() if words.is_play(line)]
        games = games or [game for game, words in wordings.items() if words.holds_turn(line.text)]
        return games[0] if len(games) == 1 else None

    def named_alone(self, title: str) -> str | None:
        """Return the template, code or .toml file that is the whole of this title."""
        title = title.strip("\"'“”„‘’*:. ")
        if name := template_named(title) or self._by_title(title):
            return name
        is_code = re.fullmatch(r"(?:[A-Za-z0-9]{4}[ -]?){2,}[A-Za-z0-9]{0,3}", title)
        is_file = title.lower().endswith(".toml") or _pin_of(title)
        if (is_code or is_file) and isinstance(spec := self.load(title), Spec):
            # "Homework" is a title, though a homework.toml lies beside the log.
            return title if is_file or not spec.origin.path else None
        return None

    def _by_title(self, text: str) -> str | None:
        return _templates_by_letters().get(_letters(text)) if len(text) < 60 else None

    def named_in(self, title: str, used: str) -> str | None:
        """Return what in this title names another spec than the one used."""
        spec = self.load(used)
        if not isinstance(spec, Spec) or self.named_alone(title) == used:
            return None
        if other := self.named_alone(title):
            return None if other == spec.game else title
        if found := re.search(_FILE, title):
            return found[0]
        for text in re.findall(_GROUPS, title)[:20]:
            # A code, even with a slip, goes to and fro between letters and digits.
            changes = len(re.findall("[A-Za-z](?=[0-9])|[0-9](?=[A-Za-z])", text))
            if (changes > 2 and len(text) > 12) or re.search(r"(?:\b[A-Z]{4}-){3}", text):
                return str(text)
            if not template_named(text) and self.named_alone(text) not in (None, used, spec.game):
                return str(text)
        words = re.findall(r"[^\W_]+", plain(title))
        by_letters = _templates_by_letters()
        start = 0
        while start < len(words):
            runs = ("".join(words[start : start + count]) for count in range(4, 0, -1))
            names = (by_letters.get(run) or _misspelt(run, start < 10) for run in runs)
            name = next(filter(None, names), None)
            if name not in (None, used, spec.game):
                return name
            start += 1
        return None

    def narrower(self, first: str, second: str) -> str | None:
        """Choose the one that is meant, of two specs named for one game."""
        specs = self.load(first), self.load(second)
        if not isinstance(specs[0], Spec) or not isinstance(specs[1], Spec):
            # "game: Friday" beside a spec is a title. One with a slip is reported when it is used.
            wrong = [name for name in (first, second) if not self.exists(name)]
            meant = [name for name in (*wrong, first, second) if self.is_like_spec(name)]
            return meant[0] if meant else first
        if specs[0] == specs[1]:
            return first
        ranks = [
            0 if spec.origin.reference == spec.game else 1 if _is_template(spec) else 2
            for spec in (specs[0], specs[1])
        ]
        if specs[0].game != specs[1].game or ranks[0] == ranks[1]:
            return None
        return first if ranks[0] > ranks[1] else second


def _pin_of(reference: str) -> str | None:
    typed = split_fingerprint(reference)[1]
    return typed if is_fingerprint(typed) else None


def _is_template(spec: Spec) -> bool:
    return not spec.origin.path and template_named(spec.origin.reference) is not None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", plain(text))


def _misspelt(letters: str, worth_trying: bool) -> str | None:
    match = nearest(letters, _templates_by_letters(), 0.9) if worth_trying else None
    return _templates_by_letters()[match] if match and len(letters) > 7 else None


def _templates_by_letters() -> dict[str, str]:
    return _by_letters(template_names())


@cache
def _by_letters(names: tuple[str, ...]) -> dict[str, str]:
    """Index the templates by their names, and by their titles in each language."""
    found = {_letters(name): name for name in names}
    for name in names:
        if title := read_template(name).data.get("title"):
            found = {_letters(form): name for form in translations(title)} | found
    return found
