// Starts Python with the app's code loaded: from a snapshot of its memory if there is one, and else the slow way.

// @ts-ignore The build puts these beside this file.
import { loadPyodide } from "./pyodide/pyodide.mjs";
// @ts-ignore
import createModule from "./pyodide/pyodide.asm.mjs";

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const here = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

/** @param {Uint8Array} [snapshot] */
async function load(snapshot) {
  const fetched = Promise.all([
    fetch(here("python.json")).then((r) => r.json()),
    fetch(here("python.bin")).then((r) => r.arrayBuffer()),
  ]);

  /** Native libraries must lie at the same place in memory when a snapshot is made and when it is restored. */
  async function install(/** @type {any} */ module) {
    const [sizes, content] = await fetched;
    let at = 0;
    for (const [name, size] of Object.entries(sizes)) {
      module.FS.mkdirTree(`${SITE_PACKAGES}/${name}`.replace(/\/[^/]*$/, ""));
      module.FS.writeFile(`${SITE_PACKAGES}/${name}`, new Uint8Array(content, at, size), { canOwn: true });
      at += size;
    }
    // This early a library is fetched by its address, and not read from the file system.
    const locate = module.locateFile;
    for (const name of Object.keys(sizes).filter((name) => name.endsWith(".so"))) {
      const address = URL.createObjectURL(new Blob([module.FS.readFile(`${SITE_PACKAGES}/${name}`)]));
      module.locateFile = () => address;
      await module.loadDynamicLibrary(`${SITE_PACKAGES}/${name}`, { loadAsync: true, nodelete: true });
      URL.revokeObjectURL(address);
    }
    module.locateFile = locate;
  }

  /** @param {any} settings */
  const createPyodideModule = (settings) =>
    new Promise((resolve, reject) => {
      settings.preRun.push((/** @type {any} */ module) => {
        module.addRunDependency("app");
        install(module).then(() => module.removeRunDependency("app"), reject);
      });
      createModule(settings).then((/** @type {any} */ module) => {
        if (snapshot) module.growMemory(snapshot.length);
        resolve(module);
      }, reject);
    });
  return loadPyodide({
    indexURL: here("pyodide/"),
    createPyodideModule,
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
}

/**
 * @param {string} release names the cache of this release's files, where its snapshot is kept too
 * @param {(words: string) => void} say
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(release, say) {
  const cache = await caches.open(release);
  const kept = await cache.match(here("snapshot"));
  if (kept) {
    try {
      const pyodide = await load(new Uint8Array(await kept.arrayBuffer()));
      pyodide.pyimport("scorekeeper.tablet");
      return pyodide;
    } catch {
      await cache.delete(here("snapshot"));
    }
  }
  say("Setting up. This is slow only the first time…");
  const pyodide = await load();
  pyodide.runPython("import scorekeeper.tablet; scorekeeper.tablet.warm_up()");
  try {
    await cache.put(here("snapshot"), new Response(pyodide.makeMemorySnapshot()));
  } catch {
    // Without room for it, the next start is slow too.
  }
  return pyodide;
}
