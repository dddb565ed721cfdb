// Keeps the part of the page that is marked #live up to date with the other devices.

import { pressing } from "./press.js";
import { ask, capable, keepTrying, oneAtATime, partOf } from "./server.js";

const MISSES_BEFORE_SAYING_SO = 2;
const status = document.getElementById("live-status");
const CONTROLS = "a, button, summary";
let misses = 0;

function say(text, seen) {
  status.className = seen ? "notice" : "unseen";
  if (status.textContent !== text) status.textContent = text;
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function swap(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement.textContent : null;
  const opened = [...old.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  old.replaceWith(fresh);
  for (const control of fresh.querySelectorAll(CONTROLS)) {
    if (control.matches("summary") && opened.includes(control.textContent)) control.closest("details").open = true;
    if (control.textContent === focused) control.focus({ preventScroll: true });
  }
}

const refresh = oneAtATime(async () => {
  const live = document.getElementById("live");
  const revision = await ask(live.dataset.url);
  // The device was disconnected, and the page that comes instead says so.
  if (revision?.status === 403) return location.reload();
  if (!revision?.ok) {
    if (++misses >= MISSES_BEFORE_SAYING_SO) say("No connection. These scores may be out of date.", true);
    return;
  }
  if (misses) say("", false);
  misses = 0;
  const fresh = revision.text !== live.dataset.revision && partOf(await ask(location.href), "live");
  if (fresh) {
    await pressing;
    swap(live, fresh);
    say(fresh.dataset.news, false);
  }
});

if (capable) {
  document.getElementById("live").before(status);
  keepTrying(refresh, 2);
}
