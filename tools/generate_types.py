"""Write the client's TypeScript types from the server's models.

`barpoint.server.protocol` becomes client/src/wire/protocol.ts, and each module of
`barpoint.server.routes` that defines models becomes client/src/wire/routes/NAME.ts. Dataclasses
and enums from elsewhere are written into each file that uses them.

Usage: python tools/generate_types.py [--check] [NAME...]
"""

import argparse
import ast
import dataclasses
import datetime
import enum
import importlib
import inspect
import itertools
import json
import pkgutil
import sys
import types
import typing
from collections import abc
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

from barpoint.server import protocol, routes

WIRE = Path(__file__).parent.parent / "client" / "src" / "wire"
HEADER = "// Written by tools/generate_types.py from {}. Do not edit.\n"
SCALARS = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
    None: "null",
    datetime.datetime: "string",
    datetime.date: "string",
    Any: "unknown",
    object: "unknown",
}
UNIONS = (typing.Union, types.UnionType)


def submodules(package: types.ModuleType) -> list[types.ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(package.__path__))
    return [importlib.import_module(f"{package.__name__}.{name}") for name in names]


def bare(hint: Any) -> Any:
    return bare(get_args(hint)[0]) if get_origin(hint) is Annotated else hint


def definitions(module: types.ModuleType) -> dict[str, Any]:
    """The module's own public models, and its aliases of enums, literals, unions and tuples."""
    found = {}
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.ClassDef):
            value = getattr(module, node.name)
            if issubclass(value, BaseModel) and value.model_fields:
                found[node.name] = value
        elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            value = getattr(module, target.id)
            is_dependency = any(hasattr(extra, "dependency") for extra in get_args(value))
            is_alias = get_origin(bare(value)) in (Literal, tuple, *UNIONS)
            if (is_alias and not is_dependency) or isinstance(value, enum.EnumType):
                found[target.id] = bare(value)
    return {name: value for name, value in found.items() if not name.startswith("_")}


def field_comments(cls: type) -> dict[str, str]:
    """The strings that follow the fields in the class's source."""
    body = ast.parse(inspect.cleandoc("\n" + inspect.getsource(cls))).body[0].body
    return {
        field.target.id: after.value.value
        for field, after in itertools.pairwise(body)
        if isinstance(field, ast.AnnAssign)
        and isinstance(after, ast.Expr)
        and isinstance(after.value, ast.Constant)
    }


def comment(text: str | None, indent: str = "") -> str:
    return f"{indent}/** {' '.join(text.split())} */\n" if text else ""


class TypeScriptFile:
    def __init__(self, own: dict[str, Any], importable: dict[str, dict[str, Any]]) -> None:
        self.own = dict(own)
        self.importable = importable
        self.imports: dict[str, set[str]] = {}

    def text(self) -> str:
        written: dict[str, str] = {}
        while waiting := [name for name in self.own if name not in written]:
            written[waiting[0]] = self.declaration(waiting[0], self.own[waiting[0]])
        imports = "".join(
            f'import type {{ {", ".join(sorted(names))} }} from "{path}";\n'
            for path, names in sorted(self.imports.items())
        )
        return "\n".join([imports, *written.values()])

    def declaration(self, name: str, value: Any) -> str:
        if not isinstance(value, type) or get_origin(value):
            return f"export type {name} = {self.spelled_out(value)};\n"
        if issubclass(value, enum.Enum):
            return f"export type {name} = {' | '.join(json.dumps(m.value) for m in value)};\n"
        if issubclass(value, BaseModel):
            incoming = issubclass(value, protocol.Incoming)
            fields = [
                (key, field.annotation, incoming and not field.is_required())
                for key, field in value.model_fields.items()
            ]
        else:
            hints = typing.get_type_hints(value)
            fields = [(field.name, hints[field.name], False) for field in dataclasses.fields(value)]
        comments = field_comments(value)
        lines = "".join(
            f"{comment(comments.get(key), '  ')}  {key}{'?' * optional}: {self.reference(hint)};\n"
            for key, hint, optional in fields
        )
        summary = value.__doc__ if issubclass(value, BaseModel) else None
        return f"{comment(summary)}export interface {name} {{\n{lines}}}\n"

    def reference(self, hint: Any) -> str:
        hint = bare(hint)
        for path, known in [(None, self.own), *self.importable.items()]:
            for name, value in known.items():
                if value == hint:
                    if path:
                        self.imports.setdefault(path, set()).add(name)
                    return name
        return self.spelled_out(hint)

    def spelled_out(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(json.dumps(getattr(a, "value", a)) for a in arguments)
        if origin in UNIONS:
            return " | ".join(dict.fromkeys(self.reference(a) for a in arguments))
        if origin is tuple and arguments[-1] is not ...:
            return f"[{', '.join(self.reference(a) for a in arguments)}]"
        if origin in (list, tuple, set, frozenset, abc.Sequence):
            item = self.reference(arguments[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin in (dict, abc.Mapping):
            key, value = (self.reference(a) for a in arguments)
            record = f"Record<{key}, {value}>"
            return record if key in ("string", "number") else f"Partial<{record}>"
        if hint in SCALARS:
            return SCALARS[hint]
        if isinstance(hint, typing.NewType):
            return self.reference(hint.__supertype__)
        if isinstance(hint, type) and (
            issubclass(hint, BaseModel | enum.Enum) or dataclasses.is_dataclass(hint)
        ):
            if self.own.setdefault(hint.__name__, hint) is not hint:
                raise TypeError(f"two types in one file are named {hint.__name__}")
            return hint.__name__
        raise TypeError(f"no TypeScript type is known for {hint!r}")


def generated() -> dict[Path, str]:
    shared = {k: v for module in submodules(protocol) for k, v in definitions(module).items()}
    files = {
        WIRE / "protocol.ts": HEADER.format(protocol.__name__) + TypeScriptFile(shared, {}).text()
    }
    by_route = {m.__name__.rpartition(".")[2]: definitions(m) for m in submodules(routes)}
    for name, own in by_route.items():
        if own:
            # Aliases are matched by value, so another module's could be picked up by accident.
            siblings = {
                f"./{other}": {k: v for k, v in known.items() if not get_origin(v)}
                for other, known in by_route.items()
                if other != name
            }
            text = TypeScriptFile(own, {"../protocol": shared} | siblings).text()
            files[WIRE / "routes" / f"{name}.ts"] = (
                HEADER.format(f"{routes.__name__}.{name}") + text
            )
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the client's types from the server's.")
    parser.add_argument("names", nargs="*", help="only these routes modules, or 'protocol'")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    options = parser.parse_args()
    wanted = generated()
    stale = [
        path
        for path in sorted({*wanted, *WIRE.glob("routes/*.ts")})
        if (not options.names or path.stem in options.names)
        and wanted.get(path) != (path.read_text("utf-8") if path.exists() else None)
    ]
    if options.check and stale:
        names = ", ".join(path.name for path in stale)
        sys.exit(f"Out of date: {names}. Run python tools/generate_types.py.")
    for path in stale:
        if path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], "utf-8", newline="\n")
        else:
            path.unlink()


if __name__ == "__main__":
    main()
