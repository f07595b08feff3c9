"""Holding what a player wrote down against what the game gives."""

from rollwrite.bulls.log.entries import Claim
from rollwrite.bulls.referee.report import field_sum, total_sum
from rollwrite.bulls.rules.model import BullsSpec, Rank
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Listed, Message, Named, Quoted, Sentences, Text, translations
from rollwrite.log.lines import plain


def wrong_score(play: FieldPlay, claim: Claim) -> Text | None:
    if (claimed := int(claim.value)) == play.score:
        return _wrong_working(claim)
    field, loose = play.field.name, play.loose
    spots = Listed(f"({bull})" for bull in loose)
    return Sentences(
        Message(
            "bulls-check.score", field=field, score=play.score, claimed=claimed, sum=field_sum(play)
        ),
        Message("bulls-check.loose", n=len(loose), spots=spots) if loose else None,
    )


def wrong_total(state: BullsState, claim: Claim, so_far: int | None) -> Text | None:
    """A total on the way may be the points so far, or the final ones."""
    if (claimed := int(claim.value)) in (so_far, state.total):
        return _wrong_working(claim)
    return Sentences(
        Message("bulls-check.total", total=state.total, claimed=claimed, sum=total_sum(state)),
        None if so_far in (None, state.total) else Message("bulls-check.so_far", total=so_far),
        None if state.finished else _unfinished(state),
    )


def _wrong_working(claim: Claim) -> Text | None:
    for typed, makes in claim.working:
        if makes != int(claim.value):
            return Message("bulls-check.working", sum=Quoted(typed), makes=makes, right=claim.value)
    return None


def wrong_rank(state: BullsState, claimed: str) -> Text | None:
    if not (rank := state.rank):
        return Sentences(Message("bulls-check.no_rank"), _unfinished(state))
    # The first release printed the inherited ranks, and no fingerprint.
    older = rank if state.spec.origin.was_pinned else state.spec.unfitted().rank(state.total)
    if _is_called(rank, claimed) or _is_called(older, claimed):
        return None
    return Message(
        "bulls-check.rank", total=state.total, rank=Named(rank.name), claimed=Quoted(claimed)
    )


def unknown_rank(spec: BullsSpec, claimed: str) -> Text | None:
    if any(_is_called(rank, claimed) for rank in spec.given_ranks):
        return None
    ranks = Listed(Named(rank.name) for rank in spec.given_ranks)
    return Message("bulls-log.unknown_rank", rank=Quoted(claimed), ranks=ranks)


def _unfinished(state: BullsState) -> Text:
    return Message("bulls-check.unfinished", field=state.spec.fields[-1].name)


def _is_called(rank: Rank, name: str) -> bool:
    letters = _letters(name)
    return letters == _letters(rank.name) or letters in map(_letters, translations(rank.name))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, plain(name))) or name
