"""Jinja, less the work that it does on every value and call for features which no template here uses."""

import re
from collections.abc import MutableMapping
from typing import Any

import jinja2.runtime
import markupsafe
from jinja2 import BaseLoader, BytecodeCache, Environment, StrictUndefined, Undefined, nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.utils import missing
from markupsafe import Markup

# The only function that is given the template's context. Any other is called as Python would call it.
SLOT = "slot"

_needs_escaping = re.compile("""[&<>'"]""").search


def escape(value: Any) -> str:
    """What `{{ }}` prints. It is joined at once, so it need not be made into `Markup`."""
    kind = type(value)
    if kind is Markup or (kind is str and not _needs_escaping(value)):
        printed: str = value
        return printed
    # A plain `Undefined` is an inline `if` with no `else`.
    return str(value) if kind is int or kind is Undefined else markupsafe.escape(value)


def markup_join(values: tuple[Any, ...]) -> str:
    """What `~` makes."""
    for value in values:
        if type(value) is not str:
            return jinja2.runtime.markup_join(values)
    return "".join(values)


def trusted(html: str) -> Markup:
    """`Markup(html)`, without asking whether the string is something else."""
    return str.__new__(Markup, html)


class Macro(jinja2.runtime.Macro):
    def __call__(self, *args: Any, **kwargs: Any) -> Markup:
        left_out = len(self.arguments) - len(args)
        if kwargs or left_out < 0 or self.caller or self.catch_kwargs or self.catch_varargs:
            return trusted(super().__call__(*args, **kwargs))
        return str.__new__(Markup, self._func(*args, *(missing,) * left_out))


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import Macro, escape, markup_join")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if isinstance(node.node, nodes.Name) and node.node.name == SLOT:
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        self.visit(node.node, frame)
        # `signature` writes a comma before each argument, so the first is written here.
        if node.args:
            self.write("(")
            self.visit(node.args[0], frame)
        else:
            self.write("(*()")
        rest = nodes.Call(node.node, node.args[1:], node.kwargs, node.dyn_args, node.dyn_kwargs)
        self.signature(rest, frame, {"caller": "caller"} if forward_caller else None)
        return self.write(")")


class _CompiledOnce(BytecodeCache):
    """Every look has its own environment, and they share most of their templates."""

    def __init__(self) -> None:
        self._code: dict[str, Any] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_COMPILED = _CompiledOnce()


class Templates(Environment):
    code_generator_class = _Compiler

    def __init__(self, loader: BaseLoader) -> None:
        super().__init__(
            loader=loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
            bytecode_cache=_COMPILED,
            extensions=["jinja2.ext.loopcontrols"],
        )

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of maps is slow to copy, and every drawing copies it."""
        return {**self.globals, **d} if d else self.globals
