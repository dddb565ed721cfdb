// The grid of paper sheets: Enter moves on, and the laptop keeps and checks whatever is typed.

import { draftOf } from "./drafts.js";
import * as names from "./paper-names.js";
import { pressing } from "./press.js";
import { ask, capable, oneAtATime, partOf } from "./server.js";

/** @type {HTMLFormElement} */
const form = document.getElementById("sheets");
const games = document.getElementById("games");
let draft;
/** The draft that the games and the remarks were last drawn for. */
let drawnFor = JSON.stringify(JSON.parse(form.querySelector("[data-draft]").dataset.seen));

const steps = (within) => [...within.querySelectorAll("[data-step]")];
const isBlank = (box) => (box.type === "checkbox" ? !box.checked : !box.value.trim());

function say(id, words) {
  const place = document.getElementById(id);
  if (place.textContent !== words) place.textContent = words;
}

/** Puts a game with other boxes in the place of this one, with what has been typed meanwhile. */
function redraw(game, fresh) {
  const boxes = [...game.querySelectorAll("input, select")];
  const twin = (box) => fresh.querySelector(`[id="${CSS.escape(box.id)}"]`);
  if (boxes.some((box) => !twin(box) && !isBlank(box))) return;
  for (const box of boxes.filter(twin)) Object.assign(twin(box), { value: box.value, checked: box.checked });
  const focused = boxes.find((box) => box === document.activeElement);
  const choosing = focused?.getAttribute("aria-expanded") === "true";
  names.prepare(fresh);
  game.replaceWith(fresh);
  if (!focused) return;
  const box = twin(focused) ?? steps(fresh).find(isBlank) ?? steps(fresh)[0];
  box.focus();
  if (box.type === "text" && twin(focused)) box.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  if (choosing) names.offer(box);
}

/** @param {HTMLFormElement} fresh the form as the laptop has drawn it */
function show(fresh) {
  /** @param {HTMLInputElement} box */
  const drawn = (box) => fresh.elements[box.name].value;
  for (const game of fresh.querySelectorAll("[data-layout]")) {
    const old = document.getElementById(game.id);
    if (!old) names.prepare(games.appendChild(document.importNode(game, true)));
    else if (old.dataset.layout !== game.dataset.layout) redraw(old, game.cloneNode(true));
  }
  draft.fill();
  for (const remark of fresh.querySelectorAll("[data-remark]")) {
    const old = document.getElementById(remark.id);
    /** @type {HTMLInputElement} */
    const box = document.getElementById(remark.id.replace(/-said$/, ""));
    if (!old || (box.type === "text" && box.value !== drawn(box))) continue;
    // What Save found missing stays marked until its own game is touched.
    if (old.classList.contains("error") && isBlank(box) && box.closest("[data-layout]:not([data-touched])")) continue;
    old.className = remark.className;
    say(old.id, remark.textContent);
    if (remark.classList.contains("error")) box.setAttribute("aria-invalid", "true");
    else box.removeAttribute("aria-invalid");
  }
  say("tally", fresh.querySelector("#tally").textContent);
}

/** @param {{boxes: Record<string, string[]>, saved: boolean}} draft as the laptop has it */
const heard = oneAtATime(async ({ boxes, saved }) => {
  if (saved) return say("kept", "These sheets are already saved.");
  const now = JSON.stringify(boxes);
  const fresh = now !== drawnFor && partOf(await ask(form.action), "sheets");
  if (!fresh) return;
  drawnFor = now;
  await pressing;
  show(fresh);
});

/** Half a name is not a new player, so nothing is said of a box until it is left. @param {Element} box */
async function leave(box) {
  await pressing;
  box.closest("[data-field]")?.classList.remove("typing");
}

/** @param {FieldEvent} event */
function changed({ target, type }) {
  target.closest("[data-layout]")?.toggleAttribute("data-touched", true);
  if (type === "change") leave(target);
  else if (target.type === "text") target.closest("[data-field]").classList.add("typing");
  if (target.matches("[data-name]")) {
    if (type === "input") names.offer(target);
    else say(`${target.id}-said`, "");
  }
  if (type === "change") drawnFor = "";
  // New boxes must be there before a quick typist is.
  if (target.closest("[data-layout]:nth-last-child(-n + 2)")) draft.sync();
}

/** Goes to the next box that a sheet fills, or from the start of an empty game to Save. */
function moveOn(from, backward = false) {
  if (from.id === "asking") return from.querySelector("button").focus();
  const game = from.closest("[data-layout]");
  const side = backward ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const ahead = steps(form).filter((box) => from.compareDocumentPosition(box) & side);
  const done = !backward && game && from === steps(game)[0] && [...steps(game), ...ahead].every(isBlank);
  const next = done ? document.getElementById("save") : ahead[backward ? ahead.length - 1 : 0];
  next?.focus();
  if (next?.type === "text") next.select();
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  if (event.isComposing) return;
  if (names.press(event)) return event.preventDefault();
  if (event.key !== "Enter" || event.target.matches("a")) return;
  // A key that is held down must not run on into Save.
  if (event.repeat || !event.target.matches("button")) event.preventDefault();
  if (!event.repeat && !event.target.matches("button")) moveOn(event.target, event.shiftKey);
}

function begin() {
  names.prepare(form);
  const empty = [...games.children].find((game) => steps(game).every(isBlank));
  const rules = form.elements.rules;
  const first =
    form.querySelector("#missed, #asking, [aria-invalid]") ?? (rules.value ? empty && steps(empty)[0] : rules);
  first?.focus();
}

if (capable) {
  draft = draftOf(form, { heard });
  begin();
  names.whenTouched(moveOn);
  form.addEventListener("input", changed);
  form.addEventListener("change", changed);
  form.addEventListener("keydown", pressed);
  form.addEventListener("focusout", ({ target }) => {
    names.close();
    leave(target);
  });
}
