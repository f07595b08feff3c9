import pytest
from hosting import hosting


@pytest.fixture
def host(built_site):
    with hosting(built_site) as host:
        yield host


@pytest.fixture
def home(host):
    """Here each test has a host of its own, which it may watch, break or stop."""
    return host.address
