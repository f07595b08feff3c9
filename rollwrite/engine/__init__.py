"""What every game is to the rest of rollwrite: its protocols, reports and simulation."""
