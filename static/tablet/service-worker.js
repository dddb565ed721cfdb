// Keeps the site's files, so that it needs no network, and passes the app's requests to the tab that runs Python.
// The build puts RELEASE above this. A newer worker goes on serving the release in use until that tab asks for the new.

const SITE = new URL("./", location.href).href;
const APP = `${SITE}app/`;
const PREFIX = `hand-and-foot ${new URL(SITE).pathname} `;
const OWN = PREFIX + RELEASE.id;
const NOTES = `${PREFIX}notes`;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
};
/** Where play goes on: a game, or the room of a meeting. */
const SCOREBOARD = /^(games|meetings)\/[0-9a-f]{20}$/;

/** The tab that runs Python. It is noted too, since a browser ends an idle service worker. */
let shellId;

const noted = async (name) => (await caches.match(SITE + name, { cacheName: NOTES }))?.text();
const note = async (name, text) => (await caches.open(NOTES)).put(SITE + name, new Response(text));
const tabs = () => self.clients.matchAll({ includeUncontrolled: true });

/** All of the files, each checked against its hash, or none. */
async function install() {
  if ((await noted("release")) === OWN) return;
  const cache = await caches.open(OWN);
  const files = Object.entries(RELEASE.files);
  const total = files.reduce((sum, [, [, size]]) => sum + size, 0);
  const watching = await tabs();
  let done = 0;
  const count = (chunk, controller) => {
    done += chunk.length;
    for (const tab of watching) tab.postMessage({ progress: done / total });
    controller.enqueue(chunk);
  };
  async function fetchOne([name, [hash]]) {
    const response = await fetch(SITE + name, { cache: "no-cache" });
    const content = await new Response(
      response.body.pipeThrough(new TransformStream({ transform: count })),
    ).arrayBuffer();
    if (btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content)))) !== hash) {
      throw new Error(`${name} did not arrive whole.`);
    }
    const plain = name.replace(/\.packed$/, "");
    const body =
      plain === name
        ? content
        : await new Response(new Response(content).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    const type = TYPES[plain.split(".").pop()] ?? response.headers.get("Content-Type");
    await cache.put(SITE + plain, new Response(body, { headers: { "Content-Type": type } }));
  }
  const failed = (await Promise.allSettled(files.map(fetchOne))).find(({ status }) => status === "rejected");
  if (failed) {
    await caches.delete(OWN);
    throw failed.reason;
  }
  if (!(await noted("release"))) await note("release", OWN);
}

async function forgetOtherReleases() {
  const wanted = [NOTES, OWN, await noted("release")];
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && !wanted.includes(name)) await caches.delete(name);
}

/** @param {string} name */
async function file(name) {
  const cacheName = await noted("release");
  return (await caches.match(SITE + (name || "index.html"), { cacheName })) ?? fetch(SITE + name);
}

/** @param {Request} request @param {string} page its address within the app */
async function fromPython(request, page) {
  const shell = await self.clients.get(shellId ?? (await noted("shell")) ?? "");
  if (request.mode === "navigate" && (!shell || request.destination === "document"))
    return Response.redirect(`${SITE}#/${page}`);
  if (!shell) return Response.error();
  const { port1, port2 } = new MessageChannel();
  const headers = [...request.headers, ...(request.referrer.startsWith("http") ? [["Referer", request.referrer]] : [])];
  const body = await request.arrayBuffer();
  shell.postMessage({ method: request.method, url: request.url, headers, body }, [port2, body]);
  const reply = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  if (!reply) return Response.error();
  const response = new Response(reply.body.length ? reply.body : null, reply);
  const next = response.headers.get("Location");
  if (next) return Response.redirect(new URL(next, request.url), reply.status);
  if (response.ok && request.method === "GET" && SCOREBOARD.test(page)) {
    const still = { "Content-Type": TYPES.html, "Content-Security-Policy": "script-src 'none'" };
    const keep = async (notes) =>
      Promise.all([
        notes.put(`${APP}last-scoreboard`, new Response(reply.body, { headers: still })),
        note("scoreboard", page),
      ]);
    caches
      .open(NOTES)
      .then(keep)
      .catch(() => {});
  }
  return response;
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split("#")[0];
  if (!address.startsWith(APP)) return file(address.slice(SITE.length).split("?")[0]);
  const page = address.slice(APP.length);
  if (page.startsWith("static/")) return file(page.split("?")[0]);
  return page === "last-scoreboard" ? caches.match(address, { cacheName: NOTES }) : fromPython(request, page);
}

/** @param {{data: string, source: Client, ports: MessagePort[]}} message */
async function hear({ data, source, ports }) {
  if (data === "update") {
    await note("release", OWN);
    await forgetOtherReleases();
  } else if (data === "start") {
    shellId = source.id;
    // A full disk must not keep the scores from being seen.
    await note("shell", shellId).catch(() => {});
    await self.clients.claim();
    for (const tab of await tabs()) if (tab.id !== source.id) tab.postMessage({ takenOver: true });
  }
  const release = await noted("release");
  ports[0].postMessage({ release, update: release !== OWN, scoreboard: await noted("scoreboard") });
}

self.addEventListener("install", (event) => event.waitUntil(install().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(forgetOtherReleases()));
self.addEventListener("message", (event) => event.waitUntil(hear(event)));
self.addEventListener(
  "fetch",
  (event) => event.request.url.startsWith(SITE) && event.respondWith(answer(event.request)),
);
