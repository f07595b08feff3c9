"""The parts of the printed sheet."""
