// Keeps a form's boxes in step with its draft. Only what a person changes is sent, together with what it replaced.

import { pressing } from "./press.js";
import { keepTrying, oneAtATime } from "./server.js";
import * as unsent from "./unsent.js";

const SEND_AFTER_MS = 400;
/** A box that is being typed in is not changed under the finger. */
const STILL_TYPING_MS = 4000;
const BOXES = "input[name]:not([type=hidden]), select[name], textarea[name]";

const isTick = (control) => control.matches("[type=radio], [type=checkbox]");
const valueOf = (group) =>
  group
    .filter((one) => !isTick(one) || one.checked)
    .map((one) => one.value)
    .join("\n");
const last = (held = [""]) => held[held.length - 1];

/** Defaults are set too, since WebKit resets a form to them after Back. */
function put(group, text) {
  for (const one of group) {
    if (isTick(one)) {
      one.checked = one.defaultChecked =
        one.type === "radio" ? one.value === text : text.split("\n").includes(one.value);
    } else if (one.options) {
      const options = [...one.options];
      if (options.some((option) => option.value === text))
        for (const option of options) option.defaultSelected = option.selected = option.value === text;
    } else {
      if (one.value !== text) one.value = text;
      if (one.defaultValue !== text) one.defaultValue = text;
    }
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {object} [page]
 * @param {() => void} [page.filled] Boxes have been filled in by this module.
 * @param {(data: any, undrawn: string[]) => void} [page.heard] `undrawn` names changed boxes that the page lacks.
 * @param {() => boolean} [page.isHeld] The boxes must stay as they are.
 */
export function draftOf(form, { filled = () => {}, heard = () => {}, isHeld = () => false } = {}) {
  const part = () => form.querySelector("[data-draft]");
  const url = () => part().dataset.draft;
  /** @type {Record<string, string[]>} The draft as the laptop last gave it. */
  let known;
  /** @type {Record<string, string>} What each box shows. The page itself is no guide, since browsers refill it. */
  let shown;
  let questions, typingIn, typing, soon;
  let offline = false;
  let choices = 0;

  function groups() {
    const byName = new Map();
    for (const one of form.querySelectorAll(BOXES)) byName.set(one.name, [...(byName.get(one.name) ?? []), one]);
    return byName;
  }

  /** @returns {Record<string, string>} the latest of every box */
  function latest() {
    const boxes = Object.entries(known).map(([name, held]) => [name, last(held)]);
    return Object.fromEntries([...boxes, ...unsent.pending(url()).map(({ box, now }) => [box, now])]);
  }

  function fill() {
    const wanted = isHeld() ? shown : latest();
    let changed = false;
    for (const [name, group] of groups()) {
      if (name !== typingIn) shown[name] = wanted[name] ?? "";
      const before = valueOf(group);
      put(group, shown[name]);
      if (valueOf(group) === before) continue;
      changed = true;
      if (shown[name]) group[0].closest("details")?.setAttribute("open", "");
    }
    if (changed) filled();
  }

  /** @param {string} words */
  function say(words) {
    const place = form.querySelector("#kept");
    if (!isHeld() && place.textContent !== words) place.textContent = words;
  }

  async function exchange() {
    const [drawn, chosen] = [part(), choices];
    const reply = await unsent.share(url());
    offline = !reply;
    // Questions that come or go move all that is below them.
    if (reply?.data?.questions?.trim() || drawn.firstElementChild) await pressing;
    // A reply from before a choice would ask its question again.
    if (drawn !== part() || chosen !== choices) return;
    if (!reply?.data?.boxes) {
      const kept = unsent.isDurable() ? "Your typing is kept here." : "Keep this page open.";
      return say(`${reply?.data?.message ?? "No connection."} ${kept}`);
    }
    say("");
    if (isHeld()) return;
    known = reply.data.boxes;
    if (questions !== reply.data.questions) drawn.innerHTML = questions = reply.data.questions;
    fill();
    const [wanted, onPage] = [latest(), groups()];
    const differs = (name) => !onPage.has(name) && (wanted[name] ?? "") !== (shown[name] ?? "");
    heard(reply.data, Object.keys({ ...shown, ...wanted }).filter(differs));
  }

  const sync = oneAtATime(exchange);

  /** Call this whenever the form's content is new. */
  function reset() {
    known = JSON.parse(part().dataset.seen);
    shown = Object.fromEntries(Object.entries(known).map(([name, held]) => [name, last(held)]));
    questions = typingIn = null;
    const early = form.querySelectorAll("[data-typed]");
    for (const target of early) onInput({ target });
    fill();
    if (early.length) filled();
  }

  /** @returns {Record<string, string[]>} each box's values that are on the screen: in a question, and in the box */
  function seen() {
    const asked = (name) => (known[name]?.length > 1 ? known[name] : []);
    const boxes = Object.entries(shown).map(([name, text]) => [name, [...asked(name), text]]);
    return Object.fromEntries(boxes.filter(([, held]) => held.length > 1 || held[0]));
  }

  /** Call this before reading the form to post it. */
  function stamp() {
    form.elements.seen.value = JSON.stringify(seen());
    form.elements.edits.value = unsent.asField(unsent.pending(url()));
  }

  /** @param {Pick<FieldEvent, "target">} event */
  function onInput({ target }) {
    if (!target.matches(BOXES)) return;
    const { name } = target;
    const now = valueOf(groups().get(name));
    if (now === (shown[name] ?? "")) return;
    unsent.record(url(), name, [shown[name] ?? ""], now);
    shown[name] = now;
    put(groups().get(name), now);
    typingIn = name;
    clearTimeout(typing);
    typing = setTimeout(() => (typingIn = null), STILL_TYPING_MS);
    clearTimeout(soon);
    soon = setTimeout(sync, target.type === "text" ? SEND_AFTER_MS : 0);
  }

  /** @param {HTMLButtonElement} button */
  function choose(button) {
    const [name, now] = JSON.parse(button.value);
    unsent.record(url(), name, seen()[name] ?? [""], now);
    known[name] = [now];
    choices++;
    questions = typingIn = null;
    button.closest("[role=group]").remove();
    if (!part().querySelector("button")) part().replaceChildren();
    fill();
    sync();
  }

  /** Leaving without a connection would end on the browser's error page. @param {() => void} leave */
  async function ifConnected(leave) {
    await sync();
    if (!offline) leave();
    else form.querySelector("#kept").textContent = "No connection, so stay on this page for now.";
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    /** @type {HTMLButtonElement & HTMLAnchorElement} */
    const control = event.target.closest("a[href]:not([href^='#']), [name=choose]");
    if (!control || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (control.name === "choose") choose(control);
    else ifConnected(() => location.assign(control.href));
  }

  form.addEventListener("input", onInput);
  form.addEventListener("change", onInput);
  document.addEventListener("click", onClick);
  document.addEventListener("submit", (event) => {
    if (event.target === form) stamp();
    if (!offline) return;
    event.preventDefault();
    ifConnected(() => say("The connection is back. Please press that again."));
  });
  window.addEventListener("storage", ({ newValue }) => newValue && fill());
  // Timers stand still in a page that is kept for Back, so its last box would still count as being typed in.
  window.addEventListener("pagehide", () => (typingIn = null));
  window.addEventListener("pageshow", () => setTimeout(fill));
  // A page that answers a post would be posted again by a reload, and be an error page after Back.
  history.replaceState(null, "", location.href);
  keepTrying(sync, 3);
  reset();
  sync();
  return { reset, stamp, sync, fill, latest, ifConnected };
}
