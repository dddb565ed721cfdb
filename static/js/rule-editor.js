// The rules editor: its buttons work without leaving the page, the sample follows the typing,
// and whatever the laptop has not yet been sent is kept on this device.

import { ask, capable, oneAtATime, partOf } from "./server.js";

const PAUSE_MS = 400;
const KEPT = `rules:${location.pathname}`;

/** @returns {HTMLFormElement} */
const form = () => document.getElementById("editor");

/** The form as the laptop last sent it. Typing that was kept over any other is out of date. */
let sent = "";
let pause;
let busy = false;

/** @returns {[string, string][]} what the form holds, without the fields that differ each time it is made */
const typed = () => [...new FormData(form())].filter(([name]) => !["csrf_token", "new_key"].includes(name));

/** @param {(storage: Storage) => any} job A browser may refuse storage, and the editor works without. */
function withStorage(job) {
  try {
    return job(localStorage);
  } catch {
    return null;
  }
}

/** @param {[string, string][]} fields */
function fillIn(fields) {
  const kept = new URLSearchParams(fields);
  for (const box of form().querySelectorAll("input:not([type=hidden]), select, textarea")) {
    if (["radio", "checkbox"].includes(box.type)) box.checked = kept.getAll(box.name).includes(box.value);
    else if (kept.has(box.name)) box.value = kept.get(box.name);
  }
}

/** Hides the questions that an earlier answer makes needless, and gives conditions the names as typed. */
function followAnswers() {
  for (const part of form().querySelectorAll("[data-only]")) {
    const [name, answers] = part.dataset.only.split("=");
    part.hidden = !answers.split(" ").includes(form().elements[name].value) && !part.querySelector(".error");
  }
  for (const kind of form().querySelectorAll("#books > .kind, #extras > .kind")) {
    const [key, removed, label] = ["key", "removed", "label"].map((name) => form().elements[`${kind.id}-${name}`].value);
    if (removed || !label) continue;
    for (const option of form().querySelectorAll(".need option")) if (option.value === key) option.text = label;
    form().querySelector(`[for="${kind.id}-sample"]`).textContent = label;
  }
}

const tryOut = oneAtATime(async () => {
  const reply = await ask(form().dataset.try, typed());
  if (reply?.ok) document.getElementById("trial").innerHTML = reply.text;
});

function keep() {
  withStorage((storage) => storage.setItem(KEPT, JSON.stringify({ sent, fields: typed() })));
  followAnswers();
  clearTimeout(pause);
  pause = setTimeout(tryOut, PAUSE_MS);
}

/** @param {HTMLElement} next the form that the laptop sent back @param {string} pressed the button's value */
function show(next, pressed) {
  const [verb, list] = pressed.split(":");
  for (const fold of form().querySelectorAll("details[open]")) {
    next.querySelector(`#${CSS.escape(fold.id)}`)?.setAttribute("open", "");
  }
  const { scrollY } = window;
  form().replaceWith(next);
  sent = JSON.stringify(typed());
  followAnswers();
  window.scrollTo(0, scrollY);

  const fault = next.querySelector(".said.error");
  const changed = fault?.parentElement ?? document.getElementById(next.dataset.at);
  if (!changed) return;
  const blank = [...changed.querySelectorAll("input[type=text]"), changed].find((box) => box.value === "" && box.offsetParent);
  const target = (fault && changed.querySelector("[aria-invalid]")) || (verb === "add" && blank) || changed;
  if (target === changed && !changed.matches("input, select")) changed.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: list ? "nearest" : "center" });
}

/** @param {string} pressed */
async function press(pressed) {
  if (busy) return;
  busy = true;
  const before = JSON.stringify(typed());
  const reply = await ask(form().getAttribute("action"), [...new FormData(form()), ["do", pressed]]);
  const next = partOf(reply, "editor");
  busy = false;
  document.getElementById("unreachable").hidden = Boolean(next || reply?.data?.next);
  if (reply?.data?.next) {
    withStorage((storage) => storage.removeItem(KEPT));
    location.assign(reply.data.next);
  } else if (next && JSON.stringify(typed()) !== before) {
    // More was typed while the laptop answered, and its answer would wipe that out.
    await press(pressed);
  } else if (next) {
    withStorage((storage) => storage.removeItem(KEPT));
    show(next, pressed);
  }
}

if (capable) {
  sent = JSON.stringify(typed());
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEPT)));
  if (kept?.sent === sent && JSON.stringify(kept.fields) !== sent) {
    fillIn(kept.fields);
    document.getElementById("resumed").hidden = false;
    tryOut();
  }
  followAnswers();
  document.addEventListener("input", (event) => form().contains(event.target) && keep());
  // A number is nearly always replaced whole, so the first digit typed does that.
  document.addEventListener("focusin", ({ target }) => target.matches(".number") && setTimeout(() => target === document.activeElement && target.select()));
  // Safari 15.0 does not say which button sent a form, so the press itself is caught.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("#editor button[name=do]");
    if (!button) return;
    event.preventDefault();
    // Enter in a box presses the unseen first button, which would only jump down the page.
    if (!button.matches(".unseen")) press(button.value);
  });
}
