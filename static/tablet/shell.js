// The page that lasts while the app's own pages come and go in its frame. It owns the worker that runs Python.

import * as disk from "./disk.js";

const APP = new URL("app/", import.meta.url).href;
const ASK_AGAIN_MS = 24 * 3600 * 1000;
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const panel = (/** @type {string} */ name) => find(`[data-panel=${name}]`);
/** @type {HTMLIFrameElement | undefined} */
let frame;
/** @type {Worker | undefined} */
let python;
let ready = false;

/** @param {Worker | ServiceWorker} worker @param {any} message @returns {Promise<any>} its answer */
function ask(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

const askServiceWorker = async (/** @type {string} */ message) =>
  ask(/** @type {ServiceWorker} */ ((await navigator.serviceWorker.ready).active), message);

/** Whatever was typed is kept by the app's own pages, so nothing is lost with the frame. @param {string} name */
function stop(name) {
  python?.terminate();
  frame?.remove();
  python = frame = undefined;
  for (const each of document.querySelectorAll("section")) each.hidden = each !== panel(name);
  find("[data-waking]").hidden = true;
  find("[data-panels]").hidden = false;
}

/** @param {unknown} cause */
async function fail(cause) {
  stop("failed");
  find("[data-cause]").textContent = String(cause).trim().split("\n").pop() ?? "";
  const scores = (await disk.readAll()).get("scores.sqlite3");
  find("[data-rescue]").hidden = !scores;
  find("[data-rescue] button").onclick = () => {
    const href = URL.createObjectURL(new Blob([scores ?? ""], { type: "application/vnd.sqlite3" }));
    Object.assign(document.createElement("a"), { href, download: "Hand and Foot scores.sqlite3" }).click();
  };
  await update();
}

async function update() {
  if (!(await askServiceWorker("news")).update) return;
  await askServiceWorker("update");
  location.reload();
}

/** @type {Promise<WakeLockSentinel | null> | null} */
let awake = null;

function stayAwakeInPlay() {
  awake?.then((lock) => lock?.release());
  const playing = /^#\/(games\/(?!new)|meetings\/)/.test(location.hash) && !document.hidden;
  awake = playing ? navigator.wakeLock?.request("screen").catch(() => null) : null;
}

/** A reload comes back to the page that is showing. An update is taken on Home, between games. */
async function arrived() {
  const inner = frame?.contentDocument;
  if (!ready || !inner?.URL.startsWith(APP)) return;
  const follow = () => history.replaceState(null, "", `#/${inner.URL.slice(APP.length)}`);
  follow();
  inner.addEventListener("readdressed", follow);
  document.title = inner.title;
  find("[data-waking]").hidden = true;
  stayAwakeInPlay();
  if (location.hash !== "#/" || !python) return;
  const { inPlay, heap } = await ask(python, {});
  performance.mark("heap", { detail: heap });
  if (!inPlay) await update();
}

/** A frame that is in the page from the start goes blank in WebKit after a reload. @param {string} page */
function show(page) {
  const earlier = frame;
  frame = Object.assign(document.createElement("iframe"), { src: APP + page, title: "Hand & Foot", inert: !ready });
  frame.style.visibility = earlier ? "hidden" : "";
  const fresh = frame;
  fresh.onload = () => {
    performance.mark(fresh.inert ? "shows the scoreboard" : "takes input");
    earlier?.remove();
    fresh.style.visibility = "";
    if (fresh === frame) arrived();
  };
  document.body.append(fresh);
  find("[data-panels]").hidden = true;
}

/** @returns {Promise<unknown> | undefined} settles once the person has read how to install, if they need to */
function adviseInstalling() {
  const apple = "standalone" in navigator && navigator.maxTouchPoints > 0;
  if (Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches) return;
  // On an iPad a tab's scores are at risk, so there it is said again.
  const told = Number(localStorage.getItem("told to install"));
  if (apple ? Date.now() - told < ASK_AGAIN_MS : navigator.serviceWorker.controller) return;
  panel("install").hidden = find(`[data-for=${apple ? "apple" : "other"}]`).hidden = false;
  window.addEventListener("beforeinstallprompt", (event) => {
    find("[data-install]").hidden = false;
    find("[data-install]").onclick = () => Reflect.get(event, "prompt").call(event);
  });
  return new Promise((resolve) => {
    find("[data-carry-on]").onclick = () => {
      localStorage.setItem("told to install", String(Date.now()));
      resolve((panel("install").hidden = true));
    };
  });
}

async function register() {
  const registration = navigator.serviceWorker.register("service-worker.js");
  if (
    await navigator.serviceWorker
      .getRegistration()
      .then((earlier) => earlier?.active && earlier.scope === new URL("./", APP.slice(0, -1)).href)
  ) {
    // Without the internet there is no update to look for.
    registration.then((found) => found.update()).catch(() => {});
    return;
  }
  const { installing } = await registration;
  await new Promise((resolve, reject) => {
    if (!installing) resolve(null);
    installing?.addEventListener("statechange", () => {
      if (installing.state === "activated") resolve(null);
      if (installing.state === "redundant") reject(new Error("Its files could not all be fetched and kept."));
    });
  });
}

/** @param {string} release @returns {Promise<boolean>} whether a game is in play, once Python is ready */
function startPython(release) {
  python = new Worker("python-worker.js", { type: "module" });
  python.onerror = (event) => fail(event.message ?? "Python could not be loaded.");
  python.postMessage({ release });
  return new Promise((resolve) => {
    /** @type {Worker} */ (python).onmessage = ({ data }) => {
      if (data.ready) resolve(data.inPlay);
      else hear(data);
    };
  });
}

/** @param {any} data @param {readonly MessagePort[]} [ports] */
function hear(data, ports = []) {
  const progress = /** @type {HTMLProgressElement} */ (find("progress"));
  if (data.url) {
    if (python) python.postMessage(data, [...ports, data.body]);
    else ports[0].postMessage(null);
  } else if (data.takenOver) {
    stop("elsewhere");
  } else if (data.failed) {
    fail(data.failed);
  } else if (data.step) {
    progress.removeAttribute("value");
    find("[data-step]").textContent = data.step;
  } else if (data.progress && !python) {
    progress.value = data.progress;
    find("[data-step]").textContent = `Downloading, just this once: ${Math.floor(100 * data.progress)}%`;
  }
}

async function start() {
  panel("loading").hidden = false;
  const advised = adviseInstalling();
  await register();
  const { release, scoreboard } = await askServiceWorker("start");
  const asked = location.hash.slice(2);
  if (!advised && scoreboard && [scoreboard, ""].includes(asked) && location.hash !== "#/") {
    show("last-scoreboard");
    find("[data-waking]").hidden = false;
  }
  const inPlay = await startPython(release);
  panel("loading").hidden = true;
  await advised;
  navigator.storage?.persist?.();
  ready = true;
  if (python) show(location.hash ? asked : (inPlay && scoreboard) || "");
}

navigator.serviceWorker.onmessage = ({ data, ports }) => hear(data, ports);
document.addEventListener("visibilitychange", stayAwakeInPlay);
for (const button of document.querySelectorAll("[data-reload]"))
  button.addEventListener("click", () => location.reload());
start().catch(fail);
