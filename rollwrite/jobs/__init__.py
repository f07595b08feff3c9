"""The jobs, for any game. The commands and the Python API are thin layers over these."""
