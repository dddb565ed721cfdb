// Tells an open round form what has happened to its game elsewhere. Nothing on the page moves.

import { nameTheAim } from "./keypad.js";
import { ask, oneAtATime, partOf } from "./server.js";

const LABELS = "[data-label]";
const SMALLEST_PX = 14;

const boxesOf = (form) => [...form.querySelectorAll("[data-side] input")].map((box) => box.name).join();

/** Longer words get smaller type, not more room. @param {HTMLElement} label @param {HTMLElement} fresh */
function relabel(label, fresh) {
  if (label.textContent === fresh.textContent) return;
  const { height } = label.getBoundingClientRect();
  label.className = fresh.className;
  label.replaceChildren(...fresh.childNodes);
  Object.assign(label.style, { height: `${height}px`, overflow: "hidden", fontSize: "" });
  let size = parseFloat(getComputedStyle(label).fontSize);
  while (label.scrollHeight > height + 2 && --size >= SMALLEST_PX) label.style.fontSize = `${size}px`;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => boolean} isSaving The form's own save is no news, and may be sent while the laptop is being asked.
 * @returns {(revision: string, isUntouched: () => boolean) => Promise<void>} is told the game's revision
 */
export function newsFor(form, isSaving) {
  return oneAtATime(async (revision, isUntouched) => {
    const news = form.querySelector("#news");
    if (revision === news.dataset.revision) return;
    const reply = await ask(`${form.getAttribute("action")}?waiting`);
    if (!reply || !news.isConnected || isSaving()) return;
    news.dataset.revision = revision;
    const fresh = partOf(reply, "round");
    if (!fresh) return;
    // A round that has been saved elsewhere is set beside this one on saving.
    if (fresh.querySelector("#news").dataset.latest !== news.dataset.latest) {
      for (const line of news.querySelectorAll("p")) line.hidden = !line.matches("[data-overtaken]");
      return;
    }

    const players = fresh.elements.players;
    const reseated = players.value !== news.dataset.players || players.value !== form.elements.players.value;
    news.replaceChildren(...fresh.querySelector("#news").childNodes);
    news.querySelector("[data-reseated]").hidden = !reseated;
    if (boxesOf(fresh) !== boxesOf(form)) return isUntouched() && location.reload();
    const labels = fresh.querySelectorAll(LABELS);
    form.querySelectorAll(LABELS).forEach((label, n) => relabel(label, labels[n]));
    // Once anything is typed, the form goes on saying whom it was typed for, and Save asks.
    if (isUntouched()) {
      form.elements.players.value = players.value;
      form.querySelector("[data-draft]").dataset.draft = fresh.querySelector("[data-draft]").dataset.draft;
    }
    nameTheAim();
  });
}
