"""The templates, set up for one language and one game. `game/card.html` is that game's `card.html`."""

from collections.abc import Callable, Iterable, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

import segno
from jinja2 import (
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    pass_context,
)
from jinja2.bccache import Bucket
from jinja2.runtime import Context, Macro
from markupsafe import Markup

from app.clock import moment
from app.render.assets import assets
from app.render.masks import seed
from app.render.prose import game_text, markdown
from app.render.words import words_for
from app.resources import GAME_FOLDERS, TEMPLATES
from app.uploads.media import FILE_MEGABYTES
from rules.core import Reason
from rules.registry import GAMES


class Look:
    def __init__(self, base: str, language: str, game: str | None) -> None:
        self.language, self.game = language, game
        self.words = words = words_for(language, game)
        own = PrefixLoader({"game": FileSystemLoader(GAME_FOLDERS / game)} if game else {})
        self._environment = environment = _Environment(
            loader=ChoiceLoader([own, FileSystemLoader(TEMPLATES)]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
            bytecode_cache=_COMPILED,
            extensions=["jinja2.ext.loopcontrols"],
        )
        environment.filters.update(markdown=markdown, moment=moment, hue=_hue, qr=_qr, listed=_listed, percent=_percent)
        environment.filters.update(seed=seed)
        environment.globals.update(
            _=words,
            base=base,
            language=language,
            game=game,
            assets=assets(),
            static=lambda name: f"{base}/static/{assets().version}/{name}",
            game_text=lambda name: game_text(str(game), name, language),
            about=lambda other: look_for(base, language, other).module("game/about.html"),
            option_fields=lambda: GAMES[str(game)].options.model_json_schema()["properties"],
            file_megabytes=FILE_MEGABYTES,
            why=self._why,
            draw=self.draw,
            slot=_slot,
        )
        environment.globals["ui"] = self.module("ui.html")
        self._macros: dict[tuple[str, str], Macro] = {}

    def render(self, template: str, /, **context: Any) -> Markup:
        return Markup(self._environment.get_template(template).render(context))

    def has(self, template: str) -> bool:
        return template in _templates_of(self.game)

    def module(self, template: str) -> Any:
        return self._environment.get_template(template).module

    def macro(self, kind: str, type_name: str) -> Macro:
        """Among `lines`, `gag.rolled` is `rolled` in the game's lines.html; `chat.said` is in lines/chat.html."""
        if (kind, type_name) not in self._macros:
            topic, _, name = type_name.partition(".")
            template = f"game/{kind}.html" if topic == self.game else f"{kind}/{topic}.html"
            self._macros[kind, type_name] = getattr(self.module(template), name)
        return self._macros[kind, type_name]

    def draw(self, kind: str, type_name: str, *arguments: Any) -> Markup:
        """A macro takes only as many of the arguments as it needs."""
        macro = self.macro(kind, type_name)
        return Markup(macro(*arguments[: len(macro.arguments)])).strip()

    def _why(self, reason: Reason) -> str:
        return self.words(reason.code, **reason.details)


@cache
def look_for(base: str, language: str, game: str | None = None) -> Look:
    return Look(base, language, game)


class _Context(Context):
    def call(self, function: Any, /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **kwargs: Any) -> Any:
        """Jinja asks on every call what the function wants passed to it. Only `slot` wants anything."""
        if function is _slot:
            return super().call(function, *args, _loop_vars=_loop_vars, _block_vars=_block_vars, **kwargs)
        return function(*args, **kwargs)


class _Environment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of maps is slow to copy, and every drawing copies it."""
        return {**self.globals, **d} if d else self.globals


class _CompiledOnce(BytecodeCache):
    """Every look has its own environment, and they share most of their templates."""

    def __init__(self) -> None:
        self._code: dict[str, Any] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_COMPILED = _CompiledOnce()


@cache
def _templates_of(game: str | None) -> frozenset[str]:
    def names(folder: Path) -> list[str]:
        return [file.relative_to(folder).as_posix() for file in folder.rglob("*.html")]

    return frozenset(names(TEMPLATES) + [f"game/{name}" for name in names(GAME_FOLDERS / str(game))])


@cache
def _filling(name: str, game: str | None) -> list[str]:
    folders = (f"slots/{name}/", f"game/slots/{name}/")
    return sorted((found for found in _templates_of(game) if found.startswith(folders)), key=lambda t: Path(t).name)


@pass_context
def _slot(context: Context, name: str, **more: Any) -> Markup:
    """Every template in `slots/<name>/`, shared or the game's, in the order of their file names."""
    templates = map(context.environment.get_template, _filling(name, context["game"]))
    return Markup("".join(template.render(context.get_all(), **more) for template in templates))


def _hue(text: str) -> int:
    return seed(text) % 360


def _qr(text: str) -> Markup:
    return Markup(segno.make(text, error="m", micro=False).svg_inline(omitsize=True, light="#fff", border=3))


def _listed(items: Iterable[Any], show: Callable[[Any], str] = str) -> str:
    return ", ".join(map(show, items))


def _percent(chance: float) -> str:
    """Never rounds a risk away, or a hope."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
