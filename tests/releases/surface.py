"""What a program can rely on: every public name and parameter, command flag and route."""

import contextlib
import enum
import importlib
import inspect
import pkgutil
import re

import typer

from barpoint import cli

PUBLIC_MODULES = ["", ".analysis", ".coach", ".dice", ".engine", ".formats", ".rules"]


def library():
    for module in (importlib.import_module("barpoint" + name) for name in PUBLIC_MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield from _with_parameters(path, thing)
            if inspect.isclass(thing):
                own = [kind for kind in thing.__mro__ if kind.__module__.startswith("barpoint")]
                for member in {member for kind in own for member in vars(kind) if member[0] != "_"}:
                    yield from _with_parameters(f"{path}.{member}", getattr(thing, member, None))


def flags():
    for name in (m.name for m in pkgutil.iter_modules(cli.__path__) if m.name[0] != "_"):
        yield f"{name} --help"
        for parameter in typer.main.get_command(cli._app(name)).commands[name].params:
            spellings = [*parameter.opts, *parameter.secondary_opts]
            yield from (f"{name} {flag}" for flag in spellings if flag.startswith("--"))


def routes(openapi):
    for path, methods in openapi["paths"].items():
        yield from (f"{method} {re.sub('{[^}]*}', '{}', path)}" for method in methods)


def _with_parameters(path, thing):
    yield path
    if callable(thing) and not isinstance(thing, enum.EnumMeta):
        with contextlib.suppress(ValueError, TypeError):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                by_name = each.kind is each.KEYWORD_ONLY
                yield f"{path}({each.name})" if by_name else f"{path}({place}: {each.name})"
