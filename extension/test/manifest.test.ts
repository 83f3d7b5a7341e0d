// The extension repeats a few facts of the server's. These tests fail when the two part.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import manifest from "../package.json";
import { LANGUAGES } from "../src/languages";

const FACTS = `
import dataclasses, json, pathlib, tomllib
from gloss import __version__
from gloss.settings import Settings
read = lambda path: tomllib.loads(path.read_text())
grammars = {path.parent.name: read(path) for path in pathlib.Path("grammars").glob("*/language.toml")}
print(json.dumps({
    "version": __version__,
    "languages": sorted(name for each in grammars.values() for name in each["editor_ids"]),
    "styles": {name: each["styles"] for name, each in grammars.items() if len(each.get("styles", [])) > 1},
    "settings": dataclasses.asdict(Settings()),
}))`;
const server = JSON.parse(execFileSync(process.env.PYTHON ?? "python3", ["-c", FACTS], { encoding: "utf8" })) as {
  version: string;
  languages: string[];
  styles: object;
  settings: object;
};
const settings = manifest.contributes.configuration.properties;

test("the extension has the server's version", () => {
  assert.equal(manifest.version, server.version);
});

test("every language of the server is served", () => {
  const NEOVIM_ONLY = ["cs"];
  assert.deepEqual([...LANGUAGES, ...NEOVIM_ONLY].sort(), server.languages);
});

test("every setting of the server is declared, with its default", () => {
  const defaults = new Map(Object.entries(settings).map(([name, each]) => [name, each.default]));
  for (const [field, value] of Object.entries(server.settings)) {
    const name = `gloss.${field.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}`;
    assert.deepEqual(defaults.get(name), value, name);
  }
});

test("every choice of style is offered", () => {
  const offered = Object.entries(settings["gloss.styles"].properties).map(([language, each]) => [language, each.enum]);
  assert.deepEqual(Object.fromEntries(offered), server.styles);
});

test("an untrusted workspace can set no path", () => {
  const paths = Object.entries(settings).flatMap(([name, each]) => (each.default === "" ? name : []));
  assert.deepEqual(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations.toSorted(), paths.sort());
});
