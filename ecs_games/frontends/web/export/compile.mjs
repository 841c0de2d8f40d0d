// Compile the engine, and as much of the standard library as it imports, with the page's own Python.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// The columns of each instruction are only for tracebacks, and are a tenth of the code.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/sources.zip", readFileSync("sources.zip"));
pyodide.runPython(`
import importlib, importlib.util, marshal, sys, zipfile

with zipfile.ZipFile("/sources.zip") as archive:
    archive.extractall("/")
    own = [name for name in archive.namelist() if name.endswith(".py")]
importlib.invalidate_caches()
from ecs_games.frontends.web.boot import BUNDLE, reusing
before = set(sys.modules)
with reusing(methods := {}):
    import ecs_games.frontends.web.start
bundled = {
    module.__file__: name for name, module in sys.modules.items() if name not in before and name.startswith("ecs_games.")
}
import ecs_games.shell.pages.main_menu
from ecs_games import load_game
load_game("pacman").levels

stdlib = zipfile.ZipFile("/lib/python314.zip")
used = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
sources = {name: open(name, "rb").read() for name in own}
sources |= {
    f"{stdlib.filename}/{name}": stdlib.read(name)
    for name in stdlib.namelist()
    if f"{stdlib.filename}/{name}" in used
}
with zipfile.ZipFile("/compiled.zip", "w") as compiled:
    modules = {}
    for name, source in sources.items():
        # Only our own docstrings are read while a game runs.
        code = compile(source, name, "exec", dont_inherit=True, optimize=0 if name in own else 2)
        if name in bundled:
            modules[bundled[name]] = code
        # An empty file says that its module is in the bundle.
        pyc = b"" if name in bundled else importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        compiled.writestr(name, pyc)
    compiled.writestr(BUNDLE, marshal.dumps((modules, methods)))
`);
writeFileSync("compiled.zip", pyodide.FS.readFile("/compiled.zip"));
