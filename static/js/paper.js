// The grid of paper sheets: Enter moves on, and the laptop keeps and checks whatever is typed.

import { held, hold } from "./paper-drafts.js";
import * as names from "./paper-names.js";
import { ask, capable, keepTrying, oneAtATime, partOf } from "./server.js";

const PAUSE_MS = 400;

const form = document.getElementById("sheets");
const games = document.getElementById("games");
const path = new URL(form.action).pathname;
let timer = 0;
/** The laptop lacks something that is typed here. */
let unsent = false;
/** Typing from an earlier visit that never reached the laptop, until it is drawn again. */
let recovering = null;

const typed = () => Object.fromEntries([...new FormData(form)].filter(([name, text]) => text && name !== "csrf_token"));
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

/** @param {HTMLElement} fresh the form as the laptop has drawn it @param {Record<string, string>} sent */
function show(fresh, sent) {
  for (const game of fresh.querySelectorAll(".sheet")) {
    const old = document.getElementById(game.id);
    if (!old) names.prepare(games.appendChild(game.cloneNode(true)));
    else if (old.dataset.layout !== game.dataset.layout) redraw(old, game.cloneNode(true));
  }
  for (const remark of fresh.querySelectorAll("[data-remark]")) {
    const old = document.getElementById(remark.id);
    const box = document.getElementById(remark.id.replace(/-said$/, ""));
    if (!old || (box.type === "text" && box.value !== (sent[box.name] ?? ""))) continue;
    // What Save found missing stays marked until its own game is touched.
    if (old.matches(".error") && isBlank(box) && box.closest(".sheet:not(.touched)")) continue;
    old.className = remark.className;
    say(old.id, remark.textContent);
    if (remark.matches(".error")) box.setAttribute("aria-invalid", true);
    else box.removeAttribute("aria-invalid");
  }
  say("tally", fresh.querySelector("#tally").textContent);
}

/** Draws the typing that this device held. @param {HTMLElement} fresh */
function recover(fresh) {
  for (const id of ["meeting", "games"]) document.getElementById(id).replaceChildren(...fresh.querySelector(`#${id}`).children);
  recovering = null;
  form.hidden = false;
  document.getElementById("recovering").remove();
  begin();
}

const send = oneAtATime(async () => {
  if (!unsent) return;
  const fields = recovering ?? typed();
  const reply = await ask(`${path}/draft`, fields);
  const fresh = reply?.ok && partOf(reply, "sheets");
  if (!unsent) return;
  if (reply?.data?.saved) return say("kept", "These sheets were already saved from another window.");
  if (!fresh) return say("kept", held(path) ? "No answer from the laptop. Your typing is kept on this device." : "No answer from the laptop. Keep this page open.");
  if (recovering) recover(fresh.cloneNode(true));
  else unsent = JSON.stringify(fields) !== JSON.stringify(typed());
  show(fresh, fields);
  if (unsent) return soon();
  hold(path, null);
  say("kept", "Your typing is kept.");
});

function soon(wait = PAUSE_MS) {
  clearTimeout(timer);
  timer = setTimeout(send, wait);
}

/** @param {Event} event */
function changed({ target, type }) {
  unsent = true;
  hold(path, typed());
  target.closest(".sheet")?.classList.add("touched");
  // Half a name is not a new player, so nothing is said of a box until it is left.
  if (target.type === "text") target.closest(".field").classList.toggle("typing", type === "input");
  if (target.matches("[data-name]")) {
    if (type === "input") names.offer(target);
    else say(`${target.id}-said`, "");
  }
  // New boxes must be there before a quick typist is.
  const needsBoxes = target.type !== "text" || target.closest(".sheet:nth-last-child(-n + 2)");
  soon(needsBoxes ? 0 : PAUSE_MS);
}

/** Goes to the next box that a sheet fills, or from the start of an empty game to Save. */
function moveOn(from, backward = false) {
  if (from.id === "asking") return from.querySelector("button").focus();
  const game = from.closest(".sheet");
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
  const first = form.querySelector("#asking, [aria-invalid]") ?? (rules.value ? empty && steps(empty)[0] : rules);
  first?.focus();
}

if (capable) {
  // A page that answers a post holds everything that was typed.
  if (form.dataset.posted) hold(path, null);
  recovering = held(path);
  if (recovering) {
    const notice = Object.assign(document.createElement("p"), { id: "recovering", className: "notice" });
    notice.textContent = "Bringing back what you typed on this device…";
    form.before(notice);
    form.hidden = unsent = true;
    send();
  } else begin();
  names.whenTouched(moveOn);
  form.addEventListener("input", changed);
  form.addEventListener("change", changed);
  form.addEventListener("keydown", pressed);
  form.addEventListener("focusout", ({ target }) => {
    names.close();
    target.closest(".field")?.classList.remove("typing");
  });
  form.addEventListener("submit", () => {
    hold(path, typed());
    unsent = false;
  });
  keepTrying(send, 5);
}
