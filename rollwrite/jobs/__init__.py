"""The jobs. The commands and the Python API are thin layers over these."""
