"""List the promised names of a checkout: `python -m tests.compat.names > released/COMMIT.txt`.

Each line is `module:name`, followed by the parameters of whatever can be called. An optional
parameter ends in `=`.
"""

import ast
import enum
import importlib
import inspect
from pathlib import Path

IN_BOT = {
    "bot.cli": ["main"],
    "bot.cli.simulate": ["simulate"],
    "bot.client": ["SeaBattleBot"],
    "bot.controls": ["Action", "Control", "UnknownControl"],
    "bot.demo": ["Demo"],
    "bot.routes": ["ROUTES"],
    "bot.settings": ["BadSetting", "Settings", "load_settings"],
    "bot.simulated": ["Simulation"],
}


def parameters(thing):
    """Such as `["context", "number=", "*", "replace"]`, or None if it has none of its own."""
    is_plain_class = inspect.isclass(thing) and not issubclass(thing, enum.Enum)
    if not (is_plain_class or (callable(thing) and inspect.isroutine(inspect.unwrap(thing)))):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:
        return None
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else 0)
        for one in signature.parameters.values()
    ]
    written = str(inspect.Signature(bare))[1:-1].replace("=0", "=")
    return written.split(", ") if written else []


def _defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                names = (one for one in ast.walk(target) if isinstance(one, ast.Name))
                yield from ((one.id, node) for one in names)


def _definitions(module):
    """Empty for a released path that no longer has a file."""
    file = vars(module).get("__file__")
    return dict(_defined_in(ast.parse(Path(file).read_bytes()).body)) if file else {}


def _lines(name, wanted=None):
    module = importlib.import_module(name)
    for key in wanted or sorted({*_definitions(module), *vars(module).get("__all__", ())}):
        found = {key: (thing := getattr(module, key))}
        home = inspect.getmodule(thing) if wanted and inspect.isclass(thing) else module
        if isinstance(node := _definitions(home).get(key), ast.ClassDef):
            members = (one for one, _ in _defined_in(node.body) if hasattr(thing, one))
            found |= {f"{key}.{one}": getattr(thing, one) for one in members}
        for dotted, one in found.items():
            if not any(part.startswith("_") for part in dotted.split(".")):
                taken = parameters(one)
                yield f"{name}:{dotted}" + ("" if taken is None else f"({', '.join(taken)})")


def main():
    """`compat` is left out: it only serves the names of earlier lists."""
    modules = {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): None
        for package in ("seabattle", "renderers")
        for path in sorted(Path(package).rglob("*.py"))
        if not {"migrations", "compat"} & set(path.parts)
    }
    for module, wanted in (modules | IN_BOT).items():
        for line in _lines(module, wanted):
            print(line)  # noqa: T201


if __name__ == "__main__":
    main()
