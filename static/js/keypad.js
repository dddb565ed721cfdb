// The keypad in the page. It types into one box, the one that it is aimed at.

import { turnTo } from "./turns.js";

/** @type {HTMLFormElement} */
let form;
/** @type {HTMLInputElement | null} */
let aimed = null;
/** The first digit after choosing a box replaces what is there. Plus and Erase go on from it. */
let replacing = false;
let afterAiming = () => {};

export const aimedBox = () => aimed;

/** @returns {HTMLInputElement[]} the card points that are still blank */
export function blankBoxes() {
  const given = (box) => {
    const side = box.name.split("-")[0];
    const others = form.querySelectorAll(`[name^="${box.name}_"], [name="${side}-points"]`);
    return [box, ...others].some((field) => field.value.trim());
  };
  return [...form.querySelectorAll("[data-needed]")].filter((box) => !given(box));
}

/** A box's own list of labels can crash WebKit, on a later page, when it is collected. @param {HTMLInputElement} box */
export const labelOf = (box) => (form.querySelector(`label[for="${box.id}"]`) ?? box.closest("label")).textContent;

/** @param {HTMLInputElement} box @returns {[string, string]} its label, and its side */
export function nameOf(box) {
  return [labelOf(box).split(" (")[0], box.closest("[data-side]").querySelector("h2").textContent];
}

export function nameTheAim() {
  form.querySelector("#aim").textContent = aimed ? nameOf(aimed).join("\n") : "Touch a box to type in it.";
}

/** @param {HTMLInputElement | null | undefined} box */
export function aim(box) {
  turnTo(box);
  aimed?.classList.remove("aimed");
  aimed = box ?? null;
  aimed?.classList.add("aimed");
  replacing = true;
  nameTheAim();
  afterAiming();
}

/** Scrolls the box out from under the keypad and "Who went out?". */
function reveal() {
  const dock = form.querySelector("[data-dock]").getBoundingClientRect();
  const box = aimed.getBoundingClientRect();
  const lastRow = form.querySelector("[data-last-row]").getBoundingClientRect();
  const floor = Math.min(dock.left < box.right ? dock.top : innerHeight, lastRow.top, innerHeight);
  if (box.bottom > floor) window.scrollBy(0, box.bottom - floor + 40);
  else if (box.top < 0) window.scrollBy(0, box.top - 40);
}

/** On a phone the keypad is up only while a box has the focus. */
function settle() {
  const typing = document.activeElement === aimed;
  form.classList.toggle("typing", typing);
  if (typing) reveal();
}

/**
 * Safari leaves the focus in a box when a button is touched. Nor should the keypad stay on a count, or on
 * the side that has been left.
 * @param {HTMLElement | null} side
 */
function leaveBox(side) {
  aimed?.blur();
  const here = blankBoxes().find((box) => !side || side.contains(box));
  if (aimed?.closest("[data-count]") || (side && !side.contains(aimed))) aim(here);
}

/** @param {HTMLElement} tab */
function openTab(tab) {
  const side = form.querySelectorAll("[data-side]")[tab.dataset.turn];
  turnTo(side);
  leaveBox(side);
}

/** The box that was waiting for digits may have been filled in from another device. */
export function aimAtABlank() {
  if (aimed?.value && replacing && aimed !== document.activeElement)
    aim(blankBoxes().find((box) => aimed.closest("[data-side]").contains(box)));
}

/** @returns {boolean} whether there was a box to go on to */
function next() {
  const byCard = [...(aimed?.closest("[data-by-card]")?.querySelectorAll("input") ?? [])];
  const blanks = blankBoxes().filter((box) => box !== aimed);
  const later = blanks.find((box) => aimed?.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);
  const box = byCard[byCard.indexOf(aimed) + 1] ?? later ?? blanks[0];
  if (box) {
    turnTo(box);
    box.focus();
  } else {
    document.activeElement.blur();
    aim(null);
  }
  return Boolean(box);
}

/** @param {string} key */
function press(key) {
  if (key === "next") return next();
  if (!aimed) return;
  const typed = aimed.value;
  if (key === "erase") aimed.value = typed.slice(0, -1);
  else if (key === "+") aimed.value = /\d$/.test(typed) ? `${typed}+` : typed;
  else aimed.value = replacing && !typed.endsWith("+") ? key : typed + key;
  aimed.scrollLeft = aimed.scrollWidth;
  aimed.dispatchEvent(new Event("input", { bubbles: true }));
  reveal();
}

/** Call this whenever the form's content is new. */
export function resetKeypad() {
  for (const box of form.querySelectorAll("[data-number]")) box.inputMode = "none";
  // A real keyboard has no use for the keys, so Tab passes them by.
  for (const key of form.querySelectorAll("[data-key]")) key.tabIndex = -1;
  form.classList.remove("typing");
  aim(form.querySelector("[data-number][aria-invalid]") ?? blankBoxes()[0]);
}

/** @param {HTMLFormElement} element @param {() => void} onAim */
export function listenToKeypad(element, onAim) {
  form = element;
  afterAiming = onAim;
  form.addEventListener("input", ({ target }) => {
    if (target === aimed) replacing = false;
  });
  form.addEventListener("click", ({ target }) => {
    if (target.dataset.key) press(target.dataset.key);
    else if (target.matches("[data-more], [data-number]")) replacing = true;
    else if (target.closest("[data-turn]")) openTab(target.closest("[data-turn]"));
    else if (target.matches("[data-digit], [name=out]")) leaveBox(target.closest("[data-side]"));
  });
  // A key must not take the caret out of the box.
  form.addEventListener("mousedown", (event) => event.target.dataset.key && event.preventDefault());
  form.addEventListener("focusin", ({ target }) => target.matches("[data-number]") && aim(target));
  // Focus comes before the finger lifts. Moving anything that early would make the touch miss.
  document.addEventListener("click", settle);
  document.addEventListener("keyup", settle);
  document.addEventListener("keydown", (event) => {
    const inBox = event.target.matches("[data-number]");
    if (event.key === "Enter" && inBox) {
      event.preventDefault();
      if (!next()) form.querySelector(form.elements.out.value ? "#save" : "[name=out]").focus();
    } else if (/^\d$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      // A real keyboard types where the keypad would.
      if (!event.target.matches("input[type=text]")) aimed?.focus();
      if (aimed === document.activeElement && replacing && !event.target.value?.endsWith("+")) aimed.select();
    } else if (inBox && /^(Arrow(Left|Right)|Home|End)$/.test(event.key)) {
      replacing = false;
    }
  });
}
