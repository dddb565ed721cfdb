// The round form: keeps what is typed, and sees each save through.

import { listenToCounts, showCounts } from "./counts.js";
import * as drafts from "./drafts.js";
import { blankBoxes, listenToKeypad, nameOf, resetKeypad } from "./keypad.js";
import { previewOf } from "./preview.js";
import { capable, keepTrying, oneAtATime } from "./server.js";

const SHARE_AFTER_MS = 400;

const form = document.getElementById("round");
const url = form.getAttribute("action");
const part = (id) => document.getElementById(id);
let preview;
let shareSoon;
let leaving = false;

/** @returns {Record<string, string>} */
function fields() {
  return Object.fromEntries([...new FormData(form)].filter(([name, text]) => text && name !== "csrf_token"));
}

/** @param {Partial<import("./drafts.js").Draft>} [more] */
function keep(more) {
  drafts.write(url, { title: form.dataset.title, fields: fields(), ...more });
}

/** @param {Record<string, string>} typed */
function fill(typed) {
  for (const field of form.querySelectorAll("input:not([name=csrf_token])")) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = typed[field.name] === field.value;
    else field.value = typed[field.name] ?? "";
    if (typed[field.name]) field.closest("details")?.setAttribute("open", "");
  }
}

/** This device's draft wins, unless the laptop has it too and so may have a later one, or has saved it. */
function restore() {
  const draft = drafts.read(url);
  if (!draft) return;
  const id = draft.fields.save_id;
  const onLaptop = form.dataset.source === "draft" && form.elements.save_id.value === id;
  const saved = form.dataset.saves.split(" ").includes(id);
  if (form.dataset.source === "version" || (draft.shared && !draft.waiting && saved)) return drafts.remove(url);
  if (draft.shared && !draft.waiting && onLaptop) return keep({ shared: true });
  const correcting = Boolean(form.querySelector("[name=why]"));
  const differs = JSON.stringify({ ...draft.fields, save_id: "" }) !== JSON.stringify({ ...fields(), save_id: "" });
  fill(draft.fields);
  const stale = form.elements.replaces.value !== form.dataset.latest;
  if (stale || (correcting && differs)) part("unsaved")?.removeAttribute("hidden");
  preview.refresh();
}

function showWaiting(why) {
  const blanks = blankBoxes().map((box) => nameOf(box).join(" for "));
  const words = [
    why ?? "There is no connection just now.",
    drafts.isDurable(url) ? "This round is kept here," : "Leave this page open. This round is kept in it,",
    "and will be saved by itself as soon as it can be.",
    blanks.length ? `Still blank: ${blanks.join("; ")}.` : "",
  ].join(" ");
  const notice = part("waiting");
  if (notice.lastElementChild.textContent !== words) notice.lastElementChild.textContent = words;
  if (notice.hidden) {
    notice.hidden = false;
    notice.focus();
  }
  part("kept").textContent = "Only on this tablet";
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
    form.classList.remove("out-of-date");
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
  const words = kept ? "" : kept === false ? "Saved on another device meanwhile. Save to compare." : "Only on this tablet for now";
  if (!drafts.read(url)?.waiting) part("kept").textContent = words;
});

/** @param {HTMLButtonElement} [button] */
function save(button) {
  if (leaving) return;
  keep({ waiting: button?.name ? { [button.name]: button.value } : {} });
  part("kept").textContent = "Saving…";
  deliver();
}

function listen() {
  form.addEventListener("input", () => {
    keep();
    // Reloading must bring back what has been typed, not the earlier version that the form began from.
    if (location.search) history.replaceState(null, "", url);
    part("waiting").hidden = true;
    clearTimeout(shareSoon);
    shareSoon = setTimeout(deliver, SHARE_AFTER_MS);
  });
  // Safari 15 does not say which button sent a form, so the click is what is caught.
  form.addEventListener("click", (event) => {
    const button = event.target.closest("button:not([type=button]), [data-fix]");
    if (!button) return;
    if (button.matches("[data-discard]")) {
      leaving = true;
      return drafts.remove(url);
    }
    event.preventDefault();
    if (!button.matches("[data-fix]")) return save(button);
    part("notice").remove();
    const field = part(decodeURIComponent(button.hash.slice(1)));
    (field.querySelector(":checked") ?? field).focus();
  });
  window.addEventListener("pageshow", (event) => event.persisted && leaving && location.reload());
  keepTrying(() => {
    deliver();
    if (form.classList.contains("out-of-date")) preview.refresh();
  }, 3);
}

if (capable) {
  preview = previewOf(form, fields);
  listenToCounts(form);
  listenToKeypad(form, preview.show);
  listen();
  restore();
  redraw();
  deliver();
}
