import os

import pytest
from hypothesis import HealthCheck, settings

# pytest has a process on each core already, and the simulated camera's idle threads would spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "100")
    for name in (
        "NO_COLOR",
        "ROLLWRITE_LANG",
        "LANGUAGE",
        "PYTHONIOENCODING",
        "PYTHONUNBUFFERED",
        "PYTHONDONTWRITEBYTECODE",
    ):
        if name in os.environ:
            monkeypatch.delenv(name)
