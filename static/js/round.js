// The round form: sees each save through, with or without a connection.

import { listenToCounts, showCounts } from "./counts.js";
import { draftOf } from "./drafts.js";
import { aim, aimAtABlank, blankBoxes, labelOf, listenToKeypad, nameOf, resetKeypad } from "./keypad.js";
import { previewOf } from "./preview.js";
import { ask, capable, keepTrying, oneAtATime } from "./server.js";
import { markTabs, turnTo } from "./turns.js";
import * as unsent from "./unsent.js";

/** @type {HTMLFormElement} */
const form = document.getElementById("round");
const url = form.getAttribute("action");
const part = (id) => document.getElementById(id);
const STILL_TOUCHING_MS = 2000;
let preview, draft, asked;
let touched = 0;
let leaving = false;
/** The page opened with typing that the laptop had not seen when it drew it. */
let resumed = false;

/** @returns {Record<string, string>} */
function fields() {
  const typed = [...new FormData(form)].filter(([name, text]) => text && name !== "csrf_token");
  return Object.fromEntries(typed.map(([name, text]) => [name, String(text)]));
}

/** A save that is on its way changes only on purpose. The next round could otherwise be typed over it. */
const isHeld = () => leaving || form.classList.contains("held");
let hearNews;

const holdsNothing = (box) => box.name === `side${form.elements.out.value}-left` && box.closest("[data-alone]");
const toFill = () => blankBoxes().filter((box) => !holdsNothing(box));
const mark = () => markTabs(toFill());

/** Shows the side of a box that two places disagree on: once, and never under a finger. */
function turnToQuestion() {
  const [name] = JSON.parse(form.querySelector("[name=choose]")?.value ?? "[]");
  if (name === asked || Date.now() - touched < STILL_TOUCHING_MS) return;
  asked = name;
  if (turnTo(part(name))) aim(null);
}

/** @returns {string[]} what the laptop would ask for before saving */
function blanks() {
  const typed = fields();
  const boxes = toFill().map((box) => nameOf(box).join(" for "));
  const totalsOnly = [...form.querySelectorAll("[data-side]")].every((_, side) => typed[`side${side}-points`]);
  return typed.out || totalsOnly ? boxes : [...boxes, "who went out"];
}

/** @param {string} [refusal] */
function showWaiting(refusal) {
  const blank = blanks();
  const words = [
    refusal ?? "There is no connection just now.",
    unsent.isDurable()
      ? `This ${form.dataset.word} is kept here, but is not saved.`
      : `This ${form.dataset.word} is not saved. Leave this page open, since it is kept in it.`,
    blank.length
      ? `It can't be saved as it is. Still blank: ${blank.join("; ")}.`
      : refusal
        ? "It is tried again every few seconds."
        : "It will be sent by itself when the connection is back.",
    `Until then, write the next ${form.dataset.word} on paper.`,
  ].join(" ");
  const notice = part("waiting");
  const said = notice.querySelector("p");
  if (said.textContent !== words) said.textContent = words;
  form.classList.add("waits");
  if (notice.hidden) {
    notice.hidden = false;
    notice.focus();
  }
  part("kept").textContent = "Only on this device";
}

/** @param {string} next */
function leaveFor(next) {
  leaving = true;
  // Back must not lead to a form that has been saved.
  location.replace(next);
}

function redraw() {
  showCounts(form);
  resetKeypad();
  mark();
  asked = null;
  touched = 0;
  turnToQuestion();
}

const deliver = oneAtATime(async () => {
  if (leaving) return;
  // Another tab may have sent the save that was waiting here.
  if (!unsent.waiting(url)) return isHeld() && location.reload();
  form.classList.add("held");
  const { next, form: returned, message } = await unsent.send(url);
  if (next) {
    leaveFor(next);
  } else if (returned) {
    unsent.remove(`save:${url}`);
    form.replaceChildren(...returned.childNodes);
    form.classList.remove("out-of-date", "held", "waits");
    draft.reset();
    preview.forget();
    redraw();
    form.querySelector("#notice, #missed")?.focus();
    window.scrollTo(0, 0);
  } else if (unsent.waiting(url)) {
    showWaiting(message);
  }
});

/** @returns {string[]} a line for each side, to be read out if this device may no longer open the form */
function figuresInWords() {
  const typed = fields();
  return [...form.querySelectorAll("[data-side]")].map((side, n) => {
    const boxes = [...side.querySelectorAll("input")].filter((box) => typed[box.name]);
    const parts = boxes.map((box) => `${labelOf(box)} ${box.type === "text" ? box.value : ""}`.trim());
    if (typed.out === String(n)) parts.push("went out");
    return `${side.querySelector("h2").textContent}: ${parts.join(", ")}.`;
  });
}

/** @param {HTMLButtonElement} button */
function save(button) {
  draft.stamp();
  const answer = button.name ? { [button.name]: button.value } : {};
  unsent.write(`save:${url}`, {
    title: form.dataset.title,
    fields: { ...fields(), ...answer },
    figures: figuresInWords(),
  });
  form.classList.add("held");
  part("kept").textContent = "Saving…";
  deliver();
}

function release() {
  unsent.remove(`save:${url}`);
  part("waiting").hidden = true;
  form.classList.remove("held", "waits");
  part("kept").textContent = "Not saved yet";
  part("save").focus({ preventScroll: true });
}

/** @param {HTMLButtonElement} button */
async function discard(button) {
  draft.stamp();
  const sent = fields();
  const reply = await ask(button.formAction, sent);
  if (!reply?.data?.next) {
    part("kept").textContent = reply?.data?.message ?? "No connection, so nothing was thrown away.";
    return;
  }
  unsent.settle(sent.edits);
  leaveFor(reply.data.next);
}

/** Safari 15 does not say which button sent a form, so the click is what is caught. @param {MouseEvent} event */
function onClick(event) {
  /** @type {HTMLButtonElement & HTMLAnchorElement} */
  const control = event.target.closest("button:not([type=button], [name=choose]), [data-fix]");
  if (!control) return;
  event.preventDefault();
  if (control.matches("[data-fix]")) {
    part("notice").remove();
    const field = part(decodeURIComponent(control.hash.slice(1)));
    part("save").classList.add("primary");
    turnTo(field);
    (field.querySelector(":checked") ?? field).focus();
  } else if (control.matches("[data-discard]")) {
    discard(control);
  } else {
    save(control);
  }
}

/** @param {UIEvent} event */
function holdStill(event) {
  if (!isHeld() || event.target.closest("a, [data-turn]")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.target.matches("[data-release]") && !leaving) release();
}

function filled() {
  showCounts(form);
  aimAtABlank();
  preview.refresh();
}

/** @param {{revision: string, changed: boolean}} draft as the laptop has it */
async function heard({ revision, changed }) {
  if (form.classList.contains("out-of-date")) preview.refresh();
  if (changed && resumed && form.elements.why) part("unsaved")?.removeAttribute("hidden");
  resumed = false;
  turnToQuestion();
  if (revision === part("news").dataset.revision) return;
  // Most forms never have news, so its module comes only now. Without it, Save still tells.
  const news = await import("./news.js").catch(() => null);
  hearNews ??= news?.newsFor(form, isHeld);
  hearNews?.(revision, () => !changed && !unsent.pending().length);
}

if (capable) {
  preview = previewOf(form, fields, mark);
  form.addEventListener("input", () => {
    touched = Date.now();
    mark();
  });
  listenToCounts(form);
  listenToKeypad(form, preview.show);
  form.addEventListener("click", holdStill, true);
  form.addEventListener("beforeinput", holdStill, true);
  form.addEventListener("click", onClick);
  window.addEventListener("pageshow", (event) => event.persisted && leaving && location.reload());
  resumed = unsent.pending().length > 0;
  draft = draftOf(form, { filled, heard, isHeld });
  redraw();
  keepTrying(deliver, 3);
  deliver();
}
