"""Whatever harmless text is put round a log's lines, the result is the clean one or a refusal."""

from hypothesis import given, settings
from hypothesis import strategies as st
from typed_logs import BULLS, PREFIXES, WAHOO, is_refused, results

STANDARD = BULLS.replace("game: quick-round-up\n", "").replace("player: Ola\n", "")
LOGS = {log: results(log) for log in (BULLS, WAHOO, STANDARD, f"{STANDARD}\n\n{WAHOO}")}
# Not "#", which makes a comment, nor what the games themselves give a meaning to.
WORDS = "Ola|Mama|our|night|Round|said|ok|żółw|🎲|19:04|7:04 PM|25.12.2026|Today|12/25/26|2026"
MARKS = [*"[](){}<>*_~|/\\.,;:!?…-–—•'\"=@\t", " ", " ", " - ", ": ", ", "]
TEXT = st.lists(st.sampled_from([*WORDS.split("|"), *MARKS]), min_size=1, max_size=6).map("".join)
BEFORE = st.one_of(st.sampled_from(PREFIXES), TEXT, TEXT.map("{} ".format), TEXT.map("{}\n".format))
AFTER = st.one_of(st.just(""), st.just(""), TEXT.map(" {}".format), TEXT.map("\n{}".format))


@settings(max_examples=300)
@given(st.sampled_from(list(LOGS)), BEFORE, AFTER, st.integers(0, 24), st.integers(1, 24))
def test_harmless_text_gives_the_clean_result_or_a_refusal(log, before, after, first, count):
    lines = log.splitlines()
    for index in range(first % len(lines) if first % 2 else 0, len(lines))[:count]:
        is_name = lines[index].startswith("player:")  # whatever follows is part of the name
        lines[index] = before + lines[index] + ("" if is_name else after)
    text = "\n".join(lines)
    assert is_refused(text) or results(text) == LOGS[log], text
