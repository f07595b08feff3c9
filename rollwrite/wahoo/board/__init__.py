"""The parts of the printed board."""
