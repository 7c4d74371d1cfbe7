"""The quicker Jinja prints just what the library's own does."""

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from app.render.jinja import Templates

MACROS = """
{% macro pair(a, b="<b>") %}{{ a }}|{{ b }}{% endmacro %}
{% macro tag(name) %}{{ name }}{{ kwargs | xmlattr }}{{ varargs | join }}{% endmacro %}
{% macro box(class="") %}<i class="{{ class }}">{{ caller(class) }}</i>{% endmacro %}
"""
SOURCES = (
    "{{ x }}",
    "{{ x if false }}{{ [x] }}",
    "{{ x ~ '<' }} {{ '<' ~ x ~ (x if false) ~ 1 }}",
    "{% set kept %}<p>{{ x }}{% endset %}{{ kept }}{{ kept ~ x }}",
    "{{ pair(x) }}{{ pair(x, x) }}{{ pair(b=x, a=1) }}{{ pair(*[x, 2]) }}{{ pair(x, **{'b': x}) }}",
    "{{ tag(x, x, class=x) }}{{ tag(x) }}{{ pair(pair(x)) + '<' }}",
    "{% for each in [x] %}{% call(given) box(class=each) %}{{ given }}{{ loop.cycle(x) }}{% endcall %}{% endfor %}",
    "{% block title %}{{ x }}{% endblock %}{{ self.title() }}{{ dict().get('y', x) }}",
)


class Word(str):
    pass


class Drawn:
    def __html__(self):
        return "<hr>"


VALUES = ("", "마당", *"&<>'\"", "a\n<script>", Word("<"), Markup("<br>"), Drawn(), 0, -3, 1.5, True, None, ("<",))


def both(source):
    stock = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return [environment.from_string(MACROS + source) for environment in (Templates(DictLoader({})), stock)]


@pytest.mark.parametrize("source", SOURCES)
def test_every_kind_of_value_is_printed_as_jinja_would(source):
    ours, stock = both(source)
    assert [ours.render(x=value) for value in VALUES] == [stock.render(x=value) for value in VALUES]


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("{{ unknown }}", UndefinedError),
        ("{{ unknown() }}", UndefinedError),
        ("{{ 'a' ~ unknown }}", UndefinedError),
        ("{{ pair() }}", UndefinedError),
        ("{{ pair(1, 2, 3) }}", TypeError),
        ("{{ pair(1, c=3) }}", TypeError),
    ],
)
def test_a_mistake_in_a_template_is_still_an_error(source, error):
    for template in both(source):
        with pytest.raises(error):
            template.render()
