"""Groups a log's lines into games, and decides which spec each game has.

A game starts at its `game:` line. Titles may stand above the first, and none that could change a
verdict is passed over.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec import Struct

from rollwrite.language import Message, Quoted, Text
from rollwrite.language.spelling import nearest
from rollwrite.log.kinds import BLANK, Classifier, Item
from rollwrite.log.lines import Line, fold, plain
from rollwrite.log.specs import LogSpecs
from rollwrite.log.syntax import Refused, refused
from rollwrite.log.vocabulary import GAME_KEYS, Key, Vocabulary

LONGEST_GAME = 100_000  # lines
_MOST_HELD = 100  # titles or headers, while it is not known which game they belong to
_PLAY = ("turn", "other")


class Record(Struct):
    """One game, with the lines for its referee."""

    first: Line  # the `game:` line, or else the first that shows which game it is
    reference: str | None  # None if nothing shows it
    lines: list[Line]  # if there are too many, the last is the first past the limit
    is_guess: bool = False  # there is no `game:` line, and this is the standard game
    refusal: Refused | None = None  # why the game cannot be checked


class Reader:
    """Yields a record for each game in these numbered rows.

    `tell` gets a line's number and a note. `doubt` may give a note about a player's name.
    """

    def __init__(
        self,
        rows: Iterable[tuple[int, str]],
        specs: LogSpecs,
        tell: Callable[[int, Text], None],
        doubt: Callable[[str], Text | None] = lambda name: None,
    ) -> None:
        self._specs = specs
        self._tell = tell
        self._doubt = doubt
        self._classifier = Classifier(specs, tell)
        self._items = self._classifier.items(rows)
        self._senders_noted: set[str] = set()
        # What has been read of the next game:
        self._game_line: Item | None = None
        self._titles: list[Line] = []
        self._spec_title: tuple[Line, str] | None = None  # a title that is a spec's name
        self._headers: list[Item] = []
        self.only_titles: list[Line] = []  # the titles, if the rows hold nothing else

    def __iter__(self) -> Iterator[Record]:
        early, last_key = self._read_titles(), None
        while self._game_line or self._titles or self._headers or early:
            if game_line := self._game_line:
                yield self._named_game(game_line, early, last_key)
            else:
                yield self._unnamed_game(early) if early else self._no_game()
            early, last_key = [], game_line.key if game_line else ""

    def _read_titles(self) -> list[Item]:
        """Read up to the first `game:` line or the first play. Return the lines of play."""
        early: list[Item] = []
        for item in self._items:
            if item.kind == "game":
                self._game_line = item
                break
            if item.kind == "header":
                self._headers.append(item)
            elif item.kind == "chat":
                self._titles.append(item.line)
                self._senders_noted.add(item.value)
            elif item.kind in _PLAY and not early and self._may_be_title(item.line):
                self._add_title(item.line)
            elif item.kind in _PLAY:
                item.line.turn = None  # it was parsed before its spec was known
                early.append(item)
                if item.kind == "turn" or not _is_setup(item.line, self._classifier.words):
                    break
            if len(self._titles) + len(self._headers) + len(early) > _MOST_HELD:
                break
        return early

    def _may_be_title(self, line: Line) -> bool:
        """Say whether this is neither play nor a mistyped `game:` line."""
        named = [self._specs.vocabulary(self._spec_title[1])] if self._spec_title else []
        for words in (self._classifier.words, *named):
            if not line.text or words.is_play(line) or words.holds_turn(line.text):
                return False
        key, colon, value = line.text.partition(":")
        is_like_key = colon and nearest(key, ["game", "spec"], 0.5)
        return not (is_like_key and self._specs.is_like_spec(value.strip()))

    def _add_title(self, line: Line) -> None:
        self._titles.append(line)
        name = line.text.removesuffix(":")
        if len(line.text) < 40 and name.replace(" ", "").isalpha():
            self._classifier.chat.add_sender(name)  # some chats give only a name
        specs, earlier = self._specs, self._spec_title
        named = None if specs.settled else specs.named_alone(line.text)
        if named and (not earlier or specs.narrower(earlier[1], named) == named):
            self._spec_title = line, named

    def _named_game(self, game: Item, early: list[Item], last_key: str | None) -> Record:
        """Start a game at its `game:` line. A `spec:` line before any play is the same game's."""
        self._classifier.words = self._specs.vocabulary(game.value)
        first, reference, keys, refusal = game.line, game.value, {game.key}, None
        ahead: list[Item] = []
        for item in self._items:
            if item.kind == "game" and item.key not in keys:
                keys.add(item.key)
                chosen, conflict = self._choose_spec(reference, item)
                refusal = conflict or refusal
                if chosen != reference:
                    first, reference = first if refusal else item.line, chosen
                    self._classifier.words = self._specs.vocabulary(reference)
                continue
            ahead.append(item)
            if item.kind in (*_PLAY, "game") or len(ahead) > _MOST_HELD:
                break
        if last_key not in (None, game.key) and not any(item.kind in _PLAY for item in ahead):
            refusal = refused(first, Message("log.game_line_below"))
        lines = self._read_game(first, self._take_titles() + [item.line for item in early], ahead)
        return Record(first, reference, lines, False, refusal)

    def _choose_spec(self, first: str, second: Item) -> tuple[str, Refused | None]:
        """Choose between two specs named for one game, and refuse if neither is the narrower."""
        meant = self._specs.narrower(first, second.value)
        used, other = (first, second.value) if meant == first else (second.value, first)
        if used != other and not self._specs.settled:
            names = {"used": Quoted(used), "other": Quoted(other)}
            if meant is None:
                return used, refused(second.line, Message("log.two_specs", **names))
            self._tell(second.line.number, Message("log.one_of_two_specs", **names))
        return used, None

    def _unnamed_game(self, early: list[Item]) -> Record:
        """Start a game with no `game:` line. A title names its spec, or else its play shows it."""
        specs, first = self._specs, early[0].line
        used = standard = specs.playing(first)
        is_guess = True
        if self._spec_title:
            title, named = self._spec_title
            if not standard or (named != standard and specs.vocabulary(named).is_play(first)):
                first, used, is_guess = title, named, False
        refusal = None
        if used:
            refusal = _doubt_in_titles(self._titles, early[-1].line, used, specs)
            refusal = refusal or _doubt_in_headers(self._headers, used, specs)
        self._titles = [] if refusal else [title for title in self._titles if title is not first]
        self._classifier.words = specs.vocabulary(used)
        lines = self._read_game(first, self._take_titles(), early)
        return Record(first, used, lines, is_guess, refusal)

    def _no_game(self) -> Record:
        """Make a record of titles and headers that no game follows."""
        titles, self._titles = self._titles, []
        is_log_line = self._classifier.words.is_log_line
        if not self._headers and len(titles) <= _MOST_HELD and not any(map(is_log_line, titles)):
            self.only_titles = titles
        lines = titles + [header.line for header in self._headers]
        first = min(lines, key=lambda line: line.number)
        return Record(first, None, self._read_game(first, titles, []))

    def _take_titles(self) -> list[Line]:
        """Pass over the titles with a note, and return those that turn out to be the game's."""
        titles, self._titles, lines = self._titles, [], []
        for title in titles:
            if line := _line_in_title(title, self._classifier.words, self._specs):
                lines.append(line)
            else:
                self._tell(title.number, Message("log.title", title=Quoted(title.text)))
        return lines

    def _read_game(self, first: Line, lines_above: list[Line], ahead: list[Item]) -> list[Line]:
        """Read up to the next `game:` line, and leave that game the headers that are its own."""
        for line in (*lines_above, *(item.line for item in ahead if item.kind == "other")):
            self._classifier.words = self._classifier.words.after(line)
        above, items = self._headers, self._read_items(first.number + LONGEST_GAME, ahead)
        cut = self._start_of_next_game(above, items) if self._game_line else len(items)
        self._headers = [item for item in items[cut:] if item is not BLANK]
        for player in filter(_names_player, above + items[:cut]):
            if note := self._doubt(player.value):
                self._doubt = lambda name: None  # one note says it for the whole file
                self._tell(player.line.number, note)
        lines = sorted([item.line for item in above] + lines_above, key=lambda line: line.number)
        return lines + [item.line for item in items[:cut] if item is not BLANK]

    def _read_items(self, limit: int, ahead: list[Item]) -> list[Item]:
        items: list[Item] = []
        self._game_line = None
        for item in chain(ahead, self._items):
            if item.kind == "game":
                self._game_line = item
                break
            if item.kind == "chat":
                self._note_chat_line(item)
                item = BLANK
            if item.line.number >= limit:
                self._game_line = next((it for it in self._items if it.kind == "game"), None)
                return [*items, Item("other", item.line)]
            if item is not BLANK or items[-1:] != [BLANK]:
                items.append(item)
        return items

    def _start_of_next_game(self, above: list[Item], items: list[Item]) -> int:
        """Find the next game's headers after the last play: from a second player, or a blank."""
        start = len(items)
        while start and items[start - 1].kind not in _PLAY:
            start -= 1
        cut = max((at for at in range(start, len(items)) if items[at] is BLANK), default=len(items))
        players = [item.value for item in above + items[:start] if _names_player(item)]
        names_come_first = any(map(_names_player, above))
        for at, item in enumerate(items[start:cut], start):
            if _names_player(item):
                if players and (names_come_first or players[-1] != item.value):
                    return at
                if start and not players:
                    note = Message("log.player_between", name=Quoted(item.value))
                    self._tell(item.line.number, note)
                players.append(item.value)
        return cut

    def _note_chat_line(self, item: Item) -> None:
        if item.value not in self._senders_noted and len(self._senders_noted) < _MOST_HELD:
            self._senders_noted.add(item.value)
            self._tell(item.line.number, Message("log.chat_line", text=Quoted(item.line.text)))


def _names_player(item: Item) -> bool:
    return item.key == "player" and bool(item.value)


def _is_setup(line: Line, words: Vocabulary) -> bool:
    """Say whether a line says only how the game is played, and so may stand above `game:`."""
    if not words.is_play(line) or words.holds_turn(line.text):
        return False
    key = words.first_key(line.text)
    return fold(line.text[key.value :]) not in words.names if key else line.text[0].isalpha()


def _line_in_title(title: Line, words: Vocabulary, specs: LogSpecs) -> Line | None:
    """Return a line for the referee if, now that the game is known, this was no title after all."""
    text = title.text
    for key in words.keys_in(text):
        value = text[key.value :]
        if not value or key.kind not in ("own", "player") or (key.word == "name" and key.start):
            continue
        if key.kind == "own" and (
            _ends_game_name(text, key, specs) or _is_prose(key, value, words)
        ):
            continue
        if key.has_colon or (key.ends_cell and not key.start) or words.has_value(key, value):
            return _key_in_title(title, key) if key.start else title
    if words.mistyped_key(text):
        return title
    said = title.part(len(text) - len(text.rpartition(":")[2].lstrip()))  # as in "Ola: pass"
    if words.holds_turn(text) or (not re.search("[0-9]", said.text) and words.is_play(said)):
        return refused(title, Message("log.turn_in_title"))
    return None


def _ends_game_name(text: str, key: Key, specs: LogSpecs) -> bool:
    """Say whether the key is the last word of a game's name, as in `Raging Bulls: 25.12`."""
    return key.start > 0 and bool(specs.named_alone(" ".join(text[: key.end].split()[-2:])))


def _is_prose(key: Key, value: str, words: Vocabulary) -> bool:
    """Say whether a key of one word is there by chance, as in `Score: week 2`."""
    if " " in key.word or not re.match(r"[^\W\d_]{3}", value) or words.has_value(key, value):
        return False
    names = [plain(name) for name in words.names]
    return not any(nearest(word, names, 0.75) for word in re.findall(r"\w+", plain(value))[:50])


def _doubt_in_titles(titles: list[Line], first: Line, used: str, specs: LogSpecs) -> Refused | None:
    """Refuse a title that speaks of another spec than the one used, or of a field not opened."""
    words = specs.vocabulary(used)
    opening = words.first_key(first.text)
    for title in titles:
        named = specs.named_in(title.text, used)
        for key in words.keys_in(title.text):
            value = title.text[key.value :]
            name = re.match(r"[^\W_]*", value)
            is_missed = key.kind == "own" and not (opening and opening.word == key.word)
            if is_missed and name and fold(name[0]) in words.names:  # as in "field A, at last"
                return _key_in_title(title, key)
            if key.word in GAME_KEYS and key.ends_cell and value[:1].isalpha():
                named = named or (None if specs.named_alone(value) == used else value)
        if named:
            return _other_game(title, named, used)
    return None


def _doubt_in_headers(headers: list[Item], used: str, specs: LogSpecs) -> Refused | None:
    """Refuse another spec's name after a player or a date. `Team Wahoo` is only a player."""
    for header in headers:
        value = header.value if header.key != "note" else ""
        cells = re.split("[,;:]", value)[1:] + re.findall(r"\b\w++(?:[-.]\w++)+", value)
        for cell in cells[:10]:
            if (named := specs.named_alone(cell)) and specs.named_in(cell, used):
                return _other_game(header.line, named, used)
    return None


def _other_game(line: Line, named: str, used: str) -> Refused:
    return refused(line, Message("log.other_game_in_title", name=Quoted(named), used=used))


def _key_in_title(title: Line, key: Key) -> Refused:
    return refused(title, Message("log.key_in_title", key=Quoted(title.text[key.start : key.end])))
