// The round form: keeps what is typed, and sees each save through.

import { listenToCounts, showCounts } from "./counts.js";
import * as drafts from "./drafts.js";
import { blankBoxes, listenToKeypad, nameOf, resetKeypad } from "./keypad.js";
import { newsFor } from "./news.js";
import { previewOf } from "./preview.js";
import { ask, capable, keepTrying, oneAtATime } from "./server.js";

const SHARE_AFTER_MS = 400;

const form = document.getElementById("round");
const url = form.getAttribute("action");
const part = (id) => document.getElementById(id);
let preview;
let shareSoon;
let leaving = false;
/** The fields as the laptop drew them. */
let drawn;

/** @returns {Record<string, string>} */
function fields() {
  return Object.fromEntries([...new FormData(form)].filter(([name, text]) => text && name !== "csrf_token"));
}

/** @param {Partial<import("./drafts.js").Draft>} [more] */
function keep(more) {
  const base = drafts.read(url)?.base ?? drawn;
  drafts.write(url, { title: form.dataset.title, fields: fields(), base, ...more });
}

/** A save that is on its way changes only on purpose. The next round could otherwise be typed over it. */
const isHeld = () => leaving || Boolean(drafts.read(url)?.waiting);

/** @param {Record<string, string>} typed */
function fill(typed) {
  const inputs = [...form.querySelectorAll("input:not([name=csrf_token])")];
  for (const field of inputs) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = typed[field.name] === field.value;
    else field.value = typed[field.name] ?? "";
    if (typed[field.name]) field.closest("details")?.setAttribute("open", "");
  }
  // A side may have gone since. Its figures stay in the draft, and the laptop shows them on saving.
  for (const [name, value] of Object.entries(typed)) {
    const held = inputs.some((field) => field.name === name && field.value === value);
    if (!held) form.prepend(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.querySelector(".reseated").hidden = form.elements.players.value === part("news").dataset.players;
}

/** This device's draft wins, unless the laptop has it too and so may have a later one, or has saved it. */
function restore() {
  const draft = drafts.read(url);
  if (!draft) return;
  const id = draft.fields.save_id;
  const onLaptop = form.dataset.source === "draft" && form.elements.save_id.value === id;
  const saved = form.dataset.saves.split(" ").includes(id);
  if (form.dataset.source === "version" || (draft.shared && !draft.waiting && saved)) return drafts.remove(url);
  if (draft.shared && !draft.waiting && onLaptop) return keep({ shared: true, base: drawn });
  const correcting = Boolean(form.querySelector("[name=why]"));
  const differs = JSON.stringify({ ...draft.fields, save_id: "" }) !== JSON.stringify({ ...fields(), save_id: "" });
  fill(draft.fields);
  const stale = form.elements.replaces.value !== form.dataset.latest;
  if (stale || (correcting && differs)) part("unsaved")?.removeAttribute("hidden");
  preview.refresh();
}

function showWaiting(why) {
  const holdsNothing = (box) => box.name === `side${fields().out}-left` && box.closest("[data-alone]");
  const blanks = blankBoxes().filter((box) => !holdsNothing(box)).map((box) => nameOf(box).join(" for "));
  const words = [
    why ?? "There is no connection just now.",
    drafts.isDurable(url) ? "This round is kept here," : "Leave this page open. This round is kept in it,",
    "and will be saved by itself as soon as it can be. Until then, write the next round on paper.",
    blanks.length ? `Still blank: ${blanks.join("; ")}.` : "",
  ].join(" ");
  const notice = part("waiting");
  const said = notice.querySelector("p");
  if (said.textContent !== words) said.textContent = words;
  form.classList.add("held");
  if (notice.hidden) {
    notice.hidden = false;
    notice.focus();
  }
  part("kept").textContent = "Only on this device";
}

function redraw() {
  showCounts(form);
  resetKeypad();
}

async function sendSave() {
  const { next, form: returned, message } = await drafts.send(url);
  if (next) {
    leaving = true;
    // Back must not lead to a form that has been saved.
    location.replace(next);
  } else if (returned) {
    form.replaceChildren(...returned.childNodes);
    form.classList.remove("out-of-date", "held");
    keep();
    preview.forget();
    redraw();
    part("notice").focus();
    window.scrollTo(0, 0);
  } else if (drafts.read(url)?.waiting) {
    showWaiting(message);
  }
}

const deliver = oneAtATime(async () => {
  if (leaving) return;
  const draft = drafts.read(url);
  if (draft?.waiting) return sendSave();
  // Another tab has sent the save that was waiting here.
  if (!draft && !part("waiting").hidden) return location.reload();
  if (!draft || draft.shared) return;
  const kept = await drafts.share(url);
  const words = kept ? "" : kept === false ? "This round has been saved since. Press Save to compare." : "Only on this device for now";
  if (!drafts.read(url)?.waiting) part("kept").textContent = words;
});

/** @returns {string[]} a line for each side, to be read out if this device may no longer open the form */
function figuresInWords() {
  const typed = fields();
  return [...form.querySelectorAll(".side")].map((side, n) => {
    const boxes = [...side.querySelectorAll("input")].filter((box) => typed[box.name]);
    const parts = boxes.map((box) => `${box.labels[0].textContent} ${box.type === "text" ? box.value : ""}`.trim());
    if (typed.out === String(n)) parts.push("went out");
    return `${side.querySelector("h2").textContent}: ${parts.join(", ")}.`;
  });
}

/** @param {HTMLButtonElement} [button] */
function save(button) {
  keep({ waiting: button?.name ? { [button.name]: button.value } : {}, figures: figuresInWords() });
  part("kept").textContent = "Saving…";
  deliver();
}

function release() {
  keep();
  part("waiting").hidden = true;
  form.classList.remove("held");
  part("kept").textContent = "Not saved yet";
  part("save").focus({ preventScroll: true });
}

/** Leaving without a connection would end on the browser's error page. @param {HTMLElement} control */
async function leave(control) {
  const discards = control.matches("[data-discard]");
  const reply = await (discards ? ask(control.formAction, {}) : ask(control.href));
  if (!reply || (discards && !reply.ok)) {
    part("kept").textContent = "No connection, so stay on this page for now.";
    return;
  }
  if (!discards) return location.assign(control.href);
  leaving = true;
  drafts.remove(url);
  location.replace(form.querySelector(".top a").href);
}

/** Safari 15 does not say which button sent a form, so the click is what is caught. @param {MouseEvent} event */
function onClick(event) {
  const control = event.target.closest("button:not([type=button]), a");
  const inDoubt = isHeld() || form.classList.contains("out-of-date");
  if (!control || (control.matches("a:not([data-fix])") && !inDoubt)) return;
  event.preventDefault();
  if (control.matches("[data-fix]")) {
    part("notice").remove();
    const field = part(decodeURIComponent(control.hash.slice(1)));
    (field.querySelector(":checked") ?? field).focus();
  } else if (control.matches("a, [data-discard]")) {
    leave(control);
  } else {
    save(control);
  }
}

/** @param {Event} event */
function holdStill(event) {
  if (!isHeld() || event.target.closest("a")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.target.matches("[data-release]") && !leaving) release();
}

function listen() {
  form.addEventListener("click", holdStill, true);
  form.addEventListener("beforeinput", holdStill, true);
  form.addEventListener("click", onClick);
  form.addEventListener("input", () => {
    keep();
    // Reloading must bring back what has been typed, not the earlier version that the form began from.
    if (location.search) history.replaceState(null, "", url);
    clearTimeout(shareSoon);
    shareSoon = setTimeout(deliver, SHARE_AFTER_MS);
  });
  window.addEventListener("pageshow", (event) => event.persisted && leaving && location.reload());
  const askForNews = newsFor(form, () => form.dataset.source === "saved" && !drafts.read(url), isHeld);
  keepTrying(() => {
    deliver();
    askForNews();
    if (form.classList.contains("out-of-date")) preview.refresh();
  }, 3);
}

if (capable) {
  drawn = fields();
  preview = previewOf(form, fields);
  listenToCounts(form);
  listenToKeypad(form, preview.show);
  listen();
  restore();
  redraw();
  deliver();
}
