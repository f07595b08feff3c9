"""The summary of the rules that is printed with a board."""

from collections.abc import Sequence

from rollwrite.core.letters import lettered
from rollwrite.page.areas import named
from rollwrite.page.setup import PageSetup, Words
from rollwrite.wahoo.board.labels import seat_name
from rollwrite.wahoo.rules.model import Rules, WahooSpec


def rules_and_notes(spec: WahooSpec, setup: PageSetup) -> tuple[list[str], list[str]]:
    """Return the rules, which a small page may leave out, and the notes, which it may not."""
    shown = named(spec) or {*spec.layout.panels, "notes"}
    rules = reminder(spec, setup) if "rules" in shown else []
    return rules, [*spec.layout.notes] if "notes" in shown else []


def reminder(spec: WahooSpec, setup: PageSetup) -> list[str]:
    """Word every rule in force, as paragraphs."""
    rules, words = spec.rules, setup.words
    move = "rule_move" if spec.board.direction == "clockwise" else "rule_move_anticlockwise"
    must, two = "rule_must" if rules.must_move else "rule_may", "_two" * (rules.dice == 2)
    paragraphs = [
        [_with_faces(words, f"rule_enter{two}", rules.enter)],
        [words(f"{move}{two}"), words(f"{must}{two}"), *_rolling_again(rules, words)],
        [three_sixes(rules, words)],
        [words("rule_capture"), words("rule_capture_again") if rules.capture_rolls_again else ""],
        [safe_holes(rules, words)],
        [
            words("rule_own_jump" if rules.jump_own else "rule_own"),
            words("rule_blocked_must" if rules.when_blocked == "farthest" else "rule_blocked"),
        ],
        _arrows(rules, words),
        _centre(rules, words),
        partners(spec, setup),
    ]
    return list(filter(None, map(join_sentences, paragraphs)))


def join_sentences(sentences: Sequence[str]) -> str:
    """Join the sentences that are not empty."""
    return " ".join(filter(None, sentences))


def list_with_or(words: Words, choices: Sequence[object]) -> str:
    """List choices as "a, b or c"."""
    *most, last = map(str, choices)
    return f"{', '.join(most)} {words('or')} {last}" if most else last


def _with_faces(words: Words, key: str, faces: Sequence[int]) -> str:
    """Word a rule that names faces of the die, or return "" if there are none."""
    return words(key, faces=list_with_or(words, sorted(faces))) if faces else ""


def _rolling_again(rules: Rules, words: Words) -> list[str]:
    """Word the rules for rolling again."""
    if rules.dice == 2:
        return [words("rule_double"), "" if rules.unused_rolls_again else words("rule_unused")]
    unused = words("rule_unused") if rules.roll_again and not rules.unused_rolls_again else ""
    return [_with_faces(words, "rule_again", rules.roll_again), unused]


def three_sixes(rules: Rules, words: Words) -> str:
    """Word the rule for three sixes in a row, if there is one."""
    if rules.three_sixes == "nothing":
        return ""
    return words("rule_sixes_back" if rules.three_sixes == "send-back" else "rule_sixes")


def safe_holes(rules: Rules, words: Words) -> str:
    """Word the rule for safe holes, if there are any."""
    kinds = [kind for kind in rules.safe if kind != "centre" or rules.centre_gate != "none"]
    places = [words(f"safe_{kind}") for kind in kinds]
    return words("rule_safe", places=list_with_or(words, places)) if places else ""


def _centre_limit(rules: Rules, words: Words) -> str:
    """Word the limit on which arrows lead into the centre, if there is one."""
    key = {"first": "rule_centre_first", "not-last": "rule_centre_not_last"}.get(rules.centre_from)
    return words(key) if key else ""


def hop_from_centre(rules: Rules, words: Words) -> str:
    """Word the rule that a marble leaving the centre need not wait on its arrow."""
    matters = rules.centre_to == "any" and rules.shortcut and rules.shortcut_wait
    return words("rule_centre_no_wait") if matters else ""


def partners(spec: WahooSpec, setup: PageSetup) -> list[str]:
    """Word the teams and the rules for partners."""
    rules, words = spec.rules, setup.words
    teams = [
        f"{' + '.join(seat_name(spec, setup, seat) for seat in team)} ({lettered(number)})"
        for number, team in enumerate(spec.board.team_seats())
    ]
    forbidden = rules.partner_landing == "forbidden"
    sentences = [
        words("rule_partner_no_landing" if forbidden else "rule_partner_capture"),
        words("rule_partner_passing" if rules.partner_passing else "rule_partner_no_passing"),
        words("rule_helps" if rules.finished_helps else "rule_skipped"),
    ]
    if teams:
        return [words("rule_teams", teams=", ".join(teams)), *sentences]
    # A family may choose its teams at the table, and still have rules for them.
    usual = not forbidden and rules.partner_passing and rules.finished_helps
    return [] if usual else [words("rule_if_teams"), *sentences]


def _arrows(rules: Rules, words: Words) -> list[str]:
    if not rules.shortcut:
        return []
    hop = words("rule_arrows_wait" if rules.shortcut_wait else "rule_arrows")
    return [hop, words(f"rule_leave_{rules.leave_shortcut}")]


def _centre(rules: Rules, words: Words) -> list[str]:
    if rules.centre_gate == "none":
        return []
    way_out = "rule_centre_exit_any" if rules.centre_to == "any" else "rule_centre_exit"
    return [
        words(f"rule_centre_{rules.centre_gate}"),
        _centre_limit(rules, words),
        _with_faces(words, way_out, rules.centre_exit),
        hop_from_centre(rules, words),
    ]
