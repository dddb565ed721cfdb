// For build_site.py: has Pyodide's own Python compile everything, since source takes a tablet many times as long.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, pythonFolder, site] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
// Without the columns that a traceback underlines, the download is a tenth smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/source", pythonFolder);
pyodide.mountNodeFS("/site", site);
pyodide.runPython(`
import importlib.util, json, marshal, pathlib, re, warnings, zipfile

warnings.simplefilter("ignore")
UNUSED = re.compile(r"(_pyrepl|curses|dbm|multiprocessing|pydoc_data|unittest|xmlrpc)/|(doctest|imaplib|mailbox|pdb|smtplib)\\.py")


def compiled(name, data):
    # Alembic reads a migration's source.
    if not name.endswith(".py") or re.search("scorekeeper/store/migrations/(versions/|env)", name):
        return name, data
    # Pyodide's own modules read their docstrings.
    code = compile(data, name, "exec", optimize=0 if "pyodide/" in name else 2)
    return name + "c", importlib.util.MAGIC_NUMBER + b"\\x01" + bytes(11) + marshal.dumps(code)


with zipfile.ZipFile("/lib/python314.zip") as given, zipfile.ZipFile("/site/pyodide/python_stdlib.zip", "w") as made:
    for name in given.namelist():
        if not UNUSED.match(name):
            name, data = compiled(name, given.read(name))
            made.writestr(zipfile.ZipInfo(name), data)

source = pathlib.Path("/source")
paths = sorted(path for path in source.rglob("*") if path.is_file())
files = dict(compiled(path.relative_to(source).as_posix(), path.read_bytes()) for path in paths)
pathlib.Path("/site/python.json").write_text(json.dumps({name: len(data) for name, data in files.items()}))
pathlib.Path("/site/python.bin").write_bytes(b"".join(files.values()))
`);
