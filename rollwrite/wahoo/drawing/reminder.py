"""The reminder of the rules, which follows the spec's house rules."""

from collections.abc import Sequence

from rollwrite.core.phrases import listed
from rollwrite.core.words import Words
from rollwrite.wahoo.model import Rules


def reminder(rules: Rules, words: Words) -> list[str]:
    def with_faces(key: str, faces: Sequence[int]) -> str:
        return words(key, faces=listed(sorted(faces), words("or"))) if faces else ""

    paragraphs = [
        [with_faces("rule_enter", rules.enter)],
        [
            words("rule_move"),
            words("rule_must" if rules.must_move else "rule_may"),
            with_faces("rule_again", rules.roll_again),
        ],
        [words("rule_capture")],
        [
            words("rule_own_jump" if rules.jump_own else "rule_own"),
            words("rule_blocked_must" if rules.when_blocked == "farthest" else "rule_blocked"),
        ],
    ]
    if rules.shortcut:
        hop = words("rule_arrows_wait" if rules.shortcut_wait else "rule_arrows")
        paragraphs.append([hop, words(f"rule_leave_{rules.leave_shortcut}")])
    if rules.centre_gate != "none":
        way_in = words(f"rule_centre_{rules.centre_gate}")
        paragraphs.append([way_in, with_faces("rule_centre_exit", rules.centre_exit)])
    return [" ".join(sentences).strip() for sentences in paragraphs]
