"""How `web/build` makes the static site."""
