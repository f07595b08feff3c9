"""What the lesson says under each picture, and which further rules it lists."""

from functools import partial

from rollwrite.games.wahoo.board import reminder
from rollwrite.games.wahoo.board.labels import seat_name
from rollwrite.games.wahoo.board.lesson.scenes import LEARNER, Scene
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.page.setup import PageSetup


def say(setup: PageSetup, key: str, **blanks: object) -> str:
    return setup.words.language(f"wahoo-lesson.{key}", **blanks)


def caption(spec: WahooSpec, setup: PageSetup, scene: Scene) -> str:
    rules, words, name = spec.rules, setup.words, partial(seat_name, spec, setup)
    blanks: dict[str, object] = {"player": name(LEARNER), "face": scene.before.die}
    keys: list[str | None] = [scene.topic]
    match scene.topic:
        case "enter":
            blanks["faces"] = reminder.either(words, sorted(rules.enter))
        case "move":
            blanks["faces"] = reminder.either(words, sorted(rules.roll_again) or [""])
            keys.append("move_must" if rules.must_move else "move_may")
            if rules.roll_again:
                keys.append("again" if rules.unused_rolls_again else "again_if_moved")
        case "own":
            keys = ["own_jump" if rules.jump_own else "own"]
            keys.append("own_farthest" if rules.when_blocked == "farthest" else "own_other")
        case "capture":
            assert scene.captured
            blanks["rival"] = name(scene.captured[0])
            keys.append("capture_again" if rules.capture_rolls_again else None)
        case "arrows":
            keys = ["arrows_wait" if rules.shortcut_wait else "arrows"]
            keys.append(f"leave_{rules.leave_shortcut}")
        case "centre":
            limits = {"first": "centre_first", "not-last": "centre_not_last"}
            keys = [f"centre_{rules.centre_gate}", limits.get(rules.centre_from)]
        case "out":
            blanks["faces"] = reminder.either(words, sorted(rules.centre_exit))
            way_out = say(setup, f"out_{rules.centre_to}", **blanks)
            return reminder.joined([way_out, reminder.hop_from_centre(rules, words)])
        case "partners":
            blanks["partner"] = name(scene.before.mover)
            keys.append("partners_help" if rules.finished_helps else "partners_skip")
    return reminder.joined([say(setup, key, **blanks) for key in keys if key])


def more_rules(spec: WahooSpec, setup: PageSetup) -> list[str]:
    """Those in force that no picture shows, and the family's own lines."""
    rules, words = spec.rules, setup.words
    texts = [
        reminder.joined(reminder.partners(spec, setup)),
        reminder.three_sixes(rules, words),
        reminder.safe_holes(rules, words),
    ]
    return [*filter(None, texts), *spec.layout.notes]
