#!/usr/bin/env python3
"""Writes a Rust program that uses every documented item of a release, with its exact type.

    python3 scripts/snapshot_api.py FOLDER_OF_THE_RELEASE > tests/released_api/NAME.rs

That program is a test: it compiles for as long as the release's API keeps working. This script
reads rustdoc's JSON, whose form may change with Rust, but it is needed only once for each release.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CRATES = ["gambado_core", "gambado_store", "gambado_picture", "gambado_explorer"]

# Traits that every type has, that cannot be named, or that no caller relies on.
IGNORED = {
    "Drop",
    "Freeze",
    "RefUnwindSafe",
    "StructuralPartialEq",
    "Unpin",
    "UnsafeUnpin",
    "UnwindSafe",
}


class Crate:
    """One crate's documented items. `public` maps their defining paths to their public ones."""

    def __init__(self, file: Path, public: dict[str, str]) -> None:
        self.json: Json = json.loads(file.read_text("utf-8"))
        self.public = public
        self.items = sorted(self.find(self.item(self.json["root"]), file.stem), key=lambda i: i[0])
        for path, item in self.items:
            public[self.definition(item["id"])] = path
        self.own_type = ""
        self.elided = ""

    def item(self, id: int) -> Json:
        found: Json = self.json["index"][str(id)]
        return found

    def definition(self, id: int) -> str:
        return "::".join(self.json["paths"][str(id)]["path"])

    def find(self, module: Json, path: str) -> Iterator[tuple[str, Json]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                name, item = use["name"], self.json["index"].get(str(use["id"]))
            if item and "module" in item["inner"]:
                yield from self.find(item, f"{path}::{name}")
            elif item:
                yield f"{path}::{name}", item

    def path(self, path: Json) -> str:
        defined = self.definition(path["id"])
        crate, *modules, name = defined.split("::")
        if crate in ("core", "alloc", "std"):
            defined = "::".join(["std", *modules[:1], name])
        elif crate.startswith("serde"):
            defined = f"serde::{name}"
        given = (path.get("args") or {}).get("angle_bracketed")
        if call := (path.get("args") or {}).get("parenthesized"):
            output = f" -> {self.type(call['output'])}" if call["output"] else ""
            return f"{name}({', '.join(map(self.type, call['inputs']))}){output}"
        args = [self.argument(arg) for arg in given["args"]] if given else []
        for bound in given["constraints"] if given else []:
            args.append(f"{bound['name']} = {self.type(bound['binding']['equality']['type'])}")
        return self.public.get(defined, defined) + (f"<{', '.join(args)}>" if args else "")

    def argument(self, arg: Json) -> str:
        if "type" in arg:
            return self.type(arg["type"])
        return str(arg["lifetime"].replace("'_", self.elided or "'_"))

    def bounds(self, bounds: list[Json]) -> str:
        traits = [self.path(b["trait_bound"]["trait"]) for b in bounds if "trait_bound" in b]
        return " + ".join(traits + [b["outlives"] for b in bounds if "outlives" in b])

    def type(self, type: Json | None) -> str:
        match next(iter((type or {"tuple": []}).items())):
            case "primitive" | "generic", name:
                return self.own_type if name == "Self" else str(name)
            case "resolved_path", path:
                return self.path(path)
            case "borrowed_ref", to:
                mutable = "mut " if to["is_mutable"] else ""
                return f"&{to['lifetime'] or self.elided} {mutable}{self.type(to['type'])}"
            case "slice", item:
                return f"[{self.type(item)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "tuple", items:
                return f"({''.join(self.type(item) + ', ' for item in items)})"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dyn:
                return f"dyn {' + '.join(self.path(one['trait']) for one in dyn['traits'])}"
        raise NotImplementedError(type)

    def call(self, path: str, function: Json, outer: list[str]) -> str:
        """A function with the same signature, which calls the one at `path`."""
        generics = ["'s", *outer]
        for generic in function["generics"]["params"]:
            kind = generic["kind"].get("type")
            if not kind or not kind["is_synthetic"]:
                generics.append(f"{generic['name']}: {self.bounds(kind['bounds']) if kind else ''}")
        inputs, names = [], []
        for place, (_, type) in enumerate(function["sig"]["inputs"]):
            self.elided = "'s" if place == 0 and "borrowed_ref" in type else ""
            names.append(f"a{place}")
            inputs.append(f"a{place}: {self.type(type)}")
        self.elided = "'s"
        output, self.elided = self.type(function["sig"]["output"]), ""
        constant = "const " if function["header"]["is_const"] else ""
        generics.sort(key=lambda generic: not generic.startswith("'"))
        signature = f"{constant}fn f<{', '.join(generics)}>({', '.join(inputs)}) -> {output}"
        return f"{signature} {{ {path}({', '.join(names)}) }}"

    def members(self, path: str, inner: Json) -> Iterator[str]:
        """The uses of a type's methods, constants and traits."""
        for block in (self.item(id)["inner"]["impl"] for id in inner["impls"]):
            trait, outer = block["trait"], []
            if block["blanket_impl"] or block["is_negative"] or trait and trait["path"] in IGNORED:
                continue
            for generic in block["generics"]["params"]:
                kind = generic["kind"].get("type")
                outer.append(f"{generic['name']}: {self.bounds(kind['bounds']) if kind else ''}")
            self.own_type = self.type(block["for"])
            if trait and not block["generics"]["where_predicates"]:
                name = self.path(trait).replace("'_", "'static")
                own, generics = self.own_type.replace("'_", "'static"), ", ".join(outer)
                names = ", ".join(generic.split(":")[0] for generic in outer)
                yield (
                    f"trait Has<{generics}>: Sized + {name} {{}} "
                    f"impl<{generics}> Has<{names}> for {own} {{}}"
                )
            for member in [] if trait else map(self.item, block["items"]):
                name = f"{path}::{member['name']}"
                if function := member["inner"].get("function"):
                    yield self.call(name, function, outer)
                else:
                    yield f"const C: {self.type(member['inner']['assoc_const']['type'])} = {name};"

    def fields(self, kind: Json | str) -> list[tuple[str, str]]:
        """The names and types of the public fields of a struct or a variant."""
        ids = [] if isinstance(kind, str) else next(iter(kind.values()))
        ids = ids["fields"] if isinstance(ids, dict) else ids
        fields = [self.item(id) for id in ids if id is not None]
        return [(field["name"], self.type(field["inner"]["struct_field"])) for field in fields]

    def pattern(self, path: str, kind: Json | str, closed: bool) -> str:
        """An arm of a match, which names every field and checks its type."""
        fields = self.fields(kind)
        names = "".join(f"{name}: f{name}, " for name, _ in fields) + ("" if closed else "..")
        checks = " ".join(f"let _: &{type} = f{name};" for name, type in fields)
        return f"{path} {{ {names} }} => {{ {checks} }}"

    def uses(self) -> Iterator[str]:
        for path, item in self.items:
            [(kind, inner)] = item["inner"].items()
            closed = "non_exhaustive" not in str(item["attrs"])
            if kind == "function":
                yield self.call(path, inner, [])
            elif kind == "constant":
                yield f"const C: {self.type(inner['type'])} = {path};"
            elif kind == "type_alias":
                yield f"use {path};"
            elif kind == "struct":
                if self.fields(inner["kind"]):
                    closed &= not inner["kind"].get("plain", {}).get("has_stripped_fields", True)
                    arm = self.pattern(path, inner["kind"], closed)
                    yield f"fn f(a: &{path}) {{ match a {{ {arm} }} }}"
                yield from self.members(path, inner)
            elif kind == "enum":
                arms = [
                    self.pattern(f"{path}::{v['name']}", v["inner"]["variant"]["kind"], False)
                    for v in map(self.item, inner["variants"])
                ]
                arms += [] if closed else ["_ => {}"]
                yield f"fn f(a: &{path}) {{ match a {{ {' '.join(arms)} }} }}"
                yield from self.members(path, inner)
            else:
                raise NotImplementedError(f"{path} is a {kind}")


def main() -> None:
    release = Path(sys.argv[1]).resolve()
    flags = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
    command = ["cargo", "doc", "--workspace", "--lib", "--no-deps", "--target-dir", "target"]
    subprocess.run(command, cwd=release, env={**os.environ, **flags}, check=True)
    public: dict[str, str] = {}
    print("// Written by scripts/snapshot_api.py. Never change it: mend the API instead.\n")
    for name in CRATES:
        for use in Crate(release / "target" / "doc" / f"{name}.json", public).uses():
            print(f"const _: () = {{ {use} }};")


if __name__ == "__main__":
    main()
