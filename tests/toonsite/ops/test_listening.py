import pytest
from django.http.request import split_domain_port, validate_host

from toonsite.ops.listening import host_names


@pytest.mark.parametrize(
    ("host", "bound_address", "header", "accepted"),
    [
        ("0.0.0.0", "0.0.0.0", "192.0.2.7:8000", True),
        ("::", "::", "laptop.example:8000", True),
        ("laptop.example", "192.0.2.7", "laptop.example:8000", True),
        ("laptop.example", "192.0.2.7", "192.0.2.7:8000", True),
        ("2001:db8::7", "2001:db8::7", "[2001:db8::7]:8000", True),
        ("127.0.0.1", "127.0.0.1", "elsewhere.example", False),
    ],
)
def test_the_site_answers_to_the_addresses_that_it_serves(host, bound_address, header, accepted):
    assert validate_host(split_domain_port(header)[0], host_names(host, bound_address)) is accepted
