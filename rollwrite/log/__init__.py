"""Reads logs as people type them, in one pass. It knows no game.

Each row goes through four steps:

1. `lines` cleans its cells.
2. `chat` and `numbering` find its prefixes: a time, a sender, a turn's number.
3. `kinds` takes those off until a turn is left, or else says what other kind of line it is.
4. `reader` groups the lines into games.

`vocabulary` is what these steps ask of a game, and `syntax` is what the games' grammars share.
"""
