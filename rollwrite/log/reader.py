"""Cutting a stream of items into games, without holding any game in memory."""

from collections.abc import Callable, Iterator
from itertools import chain

from msgspec import Struct

from rollwrite.language import Message, Quoted, Text
from rollwrite.log.items import Items, Row
from rollwrite.log.kinds import BLANK, Aside, Blank, Header, Item, Opener, Specs
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Refused, refused

LONGEST_GAME = 100_000
_MOST_HELD = 100


class TooLong(Exception):
    """A game ran past the limit on its lines."""

    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.line = line


class Record(Struct):
    """One game. Read its lines before asking for the next."""

    first: Line  # the `game:` line, or else the first that shows which game it is
    reference: str | None  # None if nothing shows it
    lines: Iterator[Line]
    is_guess: bool = False  # there is no `game:` line, and this is the standard game
    refusal: Refused | None = None  # why the game cannot be checked


class Reader:
    """`tell` gets a line's number and a note. `doubt` may have one for a player's name."""

    def __init__(
        self,
        rows: Iterator[Row],
        specs: Specs,
        tell: Callable[[int, Text], None],
        doubt: Callable[[str], Text | None] = lambda name: None,
    ) -> None:
        self._specs = specs
        self._tell = tell
        self._doubt: Callable[[str], Text | None] | None = doubt
        self._items = Items(rows, specs, tell)
        self._stream = iter(self._items)
        self._next: Opener | None = None
        self._above: list[Header] = []  # the next game's, from above its `game:` line
        self._player: Header | None = None
        self._player_was_above = False
        self._senders: set[str] = set()
        self._named: tuple[Line, str] | None = None  # a spec that stands alone as a title
        self.only_titles: list[Line] = []  # if there is nothing else

    def __iter__(self) -> Iterator[Record]:
        titles, early = self._opening()
        key = None
        if not self._next and (titles or early or self._above):
            yield from self._unopened(titles, early) if early else self._strays(titles)
            titles, early, key = [], [], ""
        while self._next:
            opener, self._next = self._next, None
            opener, refusal, ahead = self._whole(opener)
            is_empty = not ahead or not isinstance(ahead[-1], Line)
            if is_empty and key not in (None, opener.key):
                refusal = refused(opener.line, Message("log.game_line_below"))
            lines = self._headers(titles) + early
            yield from self._record(opener.line, opener.reference, lines, ahead, False, refusal)
            titles, early, key = [], [], opener.key

    def _opening(self) -> tuple[list[Line], list[Line]]:
        """The titles, and any lines of a game that come before a `game:` line."""
        titles: list[Line] = []
        early: list[Line] = []
        for item in self._stream:
            if isinstance(item, Opener):
                self._next = item
                break
            if isinstance(item, Header):
                self._above.append(item)
            elif isinstance(item, Aside):
                titles.append(item.line)
                self._senders.add(item.sender)
            elif isinstance(item, Line):
                from rollwrite.log.titles import is_heading

                if early or not self._is_title(item):
                    early.append(item)
                    if not is_heading(item, self._items.words):
                        break
                else:
                    titles.append(item)
            if len(titles) + len(early) + len(self._above) > _MOST_HELD:
                break
        return titles, early

    def _is_title(self, line: Line) -> bool:
        from rollwrite.log.titles import may_be_title

        specs, named = self._specs, self._named
        wordings = [self._items.words, *([specs.vocabulary(named[1])] if named else [])]
        if not all(may_be_title(line, words, specs) for words in wordings):
            return False
        self._items.may_be_sender(line.text)
        alone = None if specs.settled else specs.named_alone(line.text)
        if alone and (not named or specs.narrower(named[1], alone) == alone):
            self._named = line, alone
        return True

    def _strays(self, titles: list[Line]) -> Iterator[Record]:
        """No game follows, so these were no titles."""
        strays = sorted([*titles, *self._headers([])], key=lambda line: line.number)
        if len(strays) == len(titles) <= _MOST_HELD and not any(
            map(self._items.words.is_item, titles)
        ):
            self.only_titles = titles
        yield from self._record(strays[0], None, strays, [])

    def _unopened(self, titles: list[Line], early: list[Line]) -> Iterator[Record]:
        """A game with no `game:` line."""
        from rollwrite.log.titles import doubt, doubt_in_headers

        specs, first, named = self._specs, early[0], self._named
        standard = specs.playing(first)
        if named and standard and (named[1] == standard or not self._plays(named[1], first)):
            named = None
        start, used = named or (first, standard)
        refusal = None
        if used:
            refusal = doubt(titles, early[-1], used, specs)
            refusal = refusal or doubt_in_headers(self._above, used, specs)
        self._items.words = specs.vocabulary(used)
        lines = self._headers([] if refusal else [line for line in titles if line is not start])
        yield from self._record(start, used, lines, [*early], not named, refusal)

    def _plays(self, reference: str, line: Line) -> bool:
        return self._specs.vocabulary(reference).is_play(line)

    def _headers(self, titles: list[Line]) -> list[Line]:
        """What belongs to the next game from above its first line."""
        self._player = None
        lines = [self._taken(header) for header in self._above]
        self._player_was_above = self._player is not None
        self._above = []
        for title in titles:
            from rollwrite.log.titles import as_item

            if line := as_item(title, self._items.words, self._specs):
                lines.append(line)
            else:
                self._tell(title.number, Message("log.title", title=Quoted(title.text)))
        return sorted(lines, key=lambda line: line.number)

    def _whole(self, opener: Opener) -> tuple[Opener, Refused | None, list[Item]]:
        """`game:` and then `spec:` open one game. Gives what was read ahead, too."""
        keys, refusal = {opener.key}, None
        ahead: list[Item] = []
        self._items.words = self._specs.vocabulary(opener.reference)
        for item in self._stream:
            if isinstance(item, Opener) and item.key not in keys:
                keys.add(item.key)
                meant = self._specs.narrower(opener.reference, item.reference)
                used, other = (opener, item) if meant == opener.reference else (item, opener)
                names = {"used": Quoted(used.reference), "other": Quoted(other.reference)}
                if meant is None and not self._specs.settled:
                    refusal = refused(item.line, Message("log.two_specs", **names))
                elif used.reference != other.reference and not self._specs.settled:
                    self._tell(item.line.number, Message("log.one_of_two_specs", **names))
                opener = Opener(opener.line if refusal else used.line, opener.key, used.reference)
                self._items.words = self._specs.vocabulary(opener.reference)
                continue
            if item is not BLANK or ahead[-1:] != [BLANK]:
                ahead.append(item)
            if isinstance(item, Line | Opener) or len(ahead) > _MOST_HELD:
                break
        return opener, refusal, ahead

    def _record(
        self,
        first: Line,
        reference: str | None,
        lines: list[Line],
        ahead: list[Item],
        is_guess: bool = False,
        refusal: Refused | None = None,
    ) -> Iterator[Record]:
        body = self._body(ahead, first.number + LONGEST_GAME)
        yield Record(first, reference, chain(lines, body) if lines else body, is_guess, refusal)
        try:
            for _ in body:
                pass
        except TooLong:
            pass
        if not self._next:
            for _ in self._body([], 1 << 62):
                pass

    def _body(self, ahead: list[Item], limit: int) -> Iterator[Line]:
        held: list[Header | Blank] = []  # until it is known whether a `game:` line follows
        has_play = False
        for item in chain(ahead, self._stream):
            if isinstance(item, Line):
                if held:
                    yield from (self._taken(one) for one in held if isinstance(one, Header))
                    held = []
                if item.number >= limit:
                    raise TooLong(item)
                has_play = True
                yield item
            elif isinstance(item, Opener):
                self._next = item
                held = self._hand_on(held, has_play)
                break
            elif isinstance(item, Header):
                if item.line.number >= limit:
                    raise TooLong(item.line)
                held.append(item)
                if len(held) > _MOST_HELD and isinstance(oldest := held.pop(0), Header):
                    yield self._taken(oldest)
            else:
                if isinstance(item, Aside):
                    self._pass_over(item)
                if not held or held[-1] is not BLANK:
                    held.append(BLANK)
        yield from (self._taken(one) for one in held if isinstance(one, Header))

    def _hand_on(self, held: list[Header | Blank], has_play: bool) -> list[Header | Blank]:
        """Give the next game what is its own of the headers above it. The rest stay."""
        blanks = [index for index, one in enumerate(held) if one is BLANK]
        cut = blanks[-1] if blanks else len(held)
        player = self._player
        for index, one in enumerate(held[:cut]):
            if isinstance(one, Header) and one.about.key == "player" and one.about.value:
                if player and (self._player_was_above or player.about != one.about):
                    cut = index
                    break
                if has_play and not player:
                    name = Quoted(one.about.value)
                    self._tell(one.line.number, Message("log.player_between", name=name))
                player = one
        self._above = [one for one in held[cut:] if isinstance(one, Header)]
        return held[:cut]

    def _taken(self, header: Header) -> Line:
        if header.about.key == "player" and header.about.value:
            self._player = header
            if self._doubt and (note := self._doubt(header.about.value)):
                self._doubt = None  # one note says it for the whole file
                self._tell(header.line.number, note)
        return header.line

    def _pass_over(self, aside: Aside) -> None:
        if aside.sender not in self._senders and len(self._senders) < _MOST_HELD:
            self._senders.add(aside.sender)
            self._tell(aside.line.number, Message("log.chat_line", text=Quoted(aside.line.text)))
