// Answers the app's requests, one at a time. No reply leaves before what it changed is on the tablet's disk.

import * as disk from "./disk.js";
import { keptFolder } from "./folder.js";
import { startPython } from "./python.js";

const FOLDER = "/scores";
const APP = new URL("app", import.meta.url).href;
const writer = crypto.randomUUID();
/** @type {any} */
let pyodide;
/** @type {any} */
let tablet;
/** @type {ReturnType<typeof keptFolder>} */
let folder;
let queue = Promise.resolve();

/** @param {Map<string, Uint8Array>} saved */
function open(saved) {
  tablet?.close();
  folder.load(saved);
  tablet = pyodide.pyimport("scorekeeper.tablet").Tablet(FOLDER, APP);
}

/** @param {string} release */
async function start(release) {
  const saved = disk.readAll(writer);
  pyodide = await startPython(release, (step) => postMessage({ step }));
  folder = keptFolder(pyodide.FS, FOLDER, writer);
  open(await saved);
  await folder.flush();
  postMessage({ ready: true, inPlay: tablet.is_in_play() });
}

/** @param {{method: string, url: string, headers: string[][], body: ArrayBuffer}} request */
function ask({ method, url, headers, body }) {
  const given = [pyodide.toPy(headers), pyodide.toPy(new Uint8Array(body))];
  const reply = tablet.answer(method, url, ...given);
  const [status, replied, content] = reply.toJs();
  for (const proxy of [reply, ...given]) proxy.destroy();
  return { status, headers: replied, body: content };
}

/** @param {Parameters<typeof ask>[0]} request */
async function answer(request) {
  const reply = ask(request);
  try {
    await folder.flush();
    return reply;
  } catch (error) {
    if (error instanceof disk.TakenOver) throw error;
    // Memory must not run ahead of the disk, or a page would show as saved what is not.
    open(await disk.readAll());
    return ask({ ...request, headers: [...request.headers, ["X-Storage-Failed", /** @type {Error} */ (error).name]] });
  }
}

/** @param {MessageEvent} event */
async function handle({ data, ports }) {
  try {
    if (data.release) await start(data.release);
    else if (data.url) ports[0].postMessage(await answer(data));
    else ports[0].postMessage({ inPlay: tablet.is_in_play(), heap: pyodide._module.HEAP8.length });
  } catch (error) {
    ports[0]?.postMessage(null);
    postMessage(error instanceof disk.TakenOver ? { takenOver: true } : { failed: String(error) });
  }
}

onmessage = (event) => (queue = queue.then(() => handle(event)));
