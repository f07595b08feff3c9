"""From specs to files: sheets, boards, booklets, new specs, and what bots make of them."""
