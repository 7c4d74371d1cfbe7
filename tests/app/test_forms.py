from urllib.parse import parse_qsl

import pytest

from app.web.forms import nested
from rules.core import Invalid


def read(query):
    return nested(parse_qsl(query, keep_blank_values=True))


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        ("secret.cost=2&secret.phrase=", {"secret": {"cost": "2"}}),
        ("to[]=a&to[]=&to[]=b", {"to": ["a", "b"]}),
        ("to[]=", {"to": []}),
        ("rows.10.n=b&rows.2.n=a", {"rows": [{"n": "a"}, {"n": "b"}]}),
        ("on=false&on=true", {"on": "true"}),
        ("dice=３+5,10", {"dice": ["3", "5", "10"]}),
    ],
)
def test_flat_fields_nest(query, fields):
    assert read(query) == fields


@pytest.mark.parametrize("query", ["a=1&a.b=2", "a=1&a[]=2", "a" + ".a" * 2000 + "=1"], ids=["dot", "list", "deep"])
def test_fields_that_cannot_nest_are_refused(query):
    with pytest.raises(Invalid):
        read(query)
