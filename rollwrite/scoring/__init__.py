"""From handed-in files to results, and from results to rounds, leagues and their tables."""
