// The rules editor: its buttons work without leaving the page, and the sample follows the typing.

import { draftOf } from "./drafts.js";
import { pressing } from "./press.js";
import { ask, capable, oneAtATime, partOf } from "./server.js";
import { settle } from "./unsent.js";

const PAUSE_MS = 400;

/** @type {HTMLFormElement} */
const form = document.getElementById("editor");
let draft, pause;
let busy = false;

/** @returns {[string, any][]} */
const typed = () => [...new FormData(form)].filter(([name]) => !["seen", "edits"].includes(name));

/** Hides the questions that an earlier answer makes needless, and gives conditions the names as typed. */
function followAnswers() {
  for (const part of form.querySelectorAll("[data-only]")) {
    const [name, answers] = part.dataset.only.split("=");
    part.hidden = !answers.split(" ").includes(form.elements[name].value) && !part.querySelector("[data-fault]");
  }
  for (const kind of form.querySelectorAll("#books > [data-kind], #extras > [data-kind]")) {
    const [key, removed, label] = ["key", "removed", "label"].map((name) => form.elements[`${kind.id}-${name}`].value);
    if (removed || !label) continue;
    for (const option of form.querySelectorAll("[data-need] option")) if (option.value === key) option.text = label;
    form.querySelector(`[for="${kind.id}-sample"]`).textContent = label;
  }
}

const tryOut = oneAtATime(async () => {
  const reply = await ask(form.dataset.try, typed());
  if (!reply?.ok) return;
  await pressing;
  document.getElementById("trial").innerHTML = reply.text;
  for (const fresh of form.querySelectorAll("[data-for]")) {
    form.querySelector(`[data-says="${fresh.dataset.for}"]`).textContent = fresh.textContent;
  }
});

/** @param {Element | null} part */
function unfold(part) {
  for (let fold = part?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function follow() {
  followAnswers();
  clearTimeout(pause);
  pause = setTimeout(tryOut, PAUSE_MS);
}

/** @param {HTMLElement} next the form that the laptop sent back */
function redraw(next) {
  for (const fold of form.querySelectorAll("details[open]")) {
    next.querySelector(`#${CSS.escape(fold.id)}`)?.setAttribute("open", "");
  }
  const { scrollY } = window;
  form.dataset.at = next.dataset.at;
  form.replaceChildren(...next.childNodes);
  draft.reset();
  followAnswers();
  window.scrollTo(0, scrollY);
}

/** A book or a line has been added, moved or removed in another place. */
const heard = oneAtATime(async (_, undrawn) => {
  for (const choice of form.querySelectorAll(".conflicts [name=choose]")) {
    unfold(form.querySelector(`[name="${CSS.escape(JSON.parse(choice.value)[0])}"]`));
  }
  const next = undrawn.length && !busy && partOf(await ask(form.getAttribute("action")), "editor");
  // A press may change a box, and `next` would then be out of date. The next poll fetches it again.
  if (next && !busy && !pressing) redraw(next);
});

/** @param {string} pressed the button's value */
function showResultOf(pressed) {
  const [verb, list] = pressed.split(":");
  const fault = form.querySelector("[data-fault]");
  /** @type {any} */
  const changed = form.querySelector("#missed") ?? fault?.parentElement ?? document.getElementById(form.dataset.at);
  if (!changed) return;
  const blank = [...changed.querySelectorAll("input[type=text]"), changed].find(
    (box) => box.value === "" && box.offsetParent,
  );
  const target = (fault && changed.querySelector("[aria-invalid]")) || (verb === "add" && blank) || changed;
  if (target === changed && !changed.matches("input, select")) changed.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: list ? "nearest" : "center" });
}

/** @param {string} pressed */
async function press(pressed) {
  if (busy) return;
  busy = true;
  draft.stamp();
  const edits = form.elements.edits.value;
  const reply = await ask(form.getAttribute("action"), [
    ...new FormData(form),
    /** @type {[string, string]} */ (["do", pressed]),
  ]);
  const next = partOf(reply, "editor");
  if (next || reply?.data?.next) settle(edits);
  if (reply?.data?.next) return location.assign(reply.data.next);
  busy = false;
  if (next) {
    redraw(next);
    showResultOf(pressed);
  } else {
    document.getElementById("kept").textContent = "That did not go through. What you typed is kept here, so try again.";
  }
}

if (capable) {
  draft = draftOf(form, { filled: follow, heard, isHeld: () => busy });
  followAnswers();
  form.addEventListener("input", ({ target }) => {
    // The old values would stand for as long as the rules are unfinished.
    target.closest("[id^=section-]")?.querySelector("[data-says]").replaceChildren("Changed");
    follow();
  });
  window.addEventListener("pageshow", () => (busy = false));
  // A number is nearly always replaced whole, so the first digit typed does that.
  document.addEventListener(
    "focusin",
    ({ target }) =>
      target.matches("[inputmode=numeric]") && setTimeout(() => target === document.activeElement && target.select()),
  );
  // Safari 15.0 does not say which button sent a form, so the press itself is caught.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("#trial a");
    if (link) unfold(document.getElementById(link.getAttribute("href").slice(1)));
    const button = event.target.closest("#editor button[name=do]");
    if (!button) return;
    event.preventDefault();
    // Enter in a box presses the unseen first button, which would only jump down the page.
    if (!button.matches("[aria-hidden]")) press(button.value);
  });
}
