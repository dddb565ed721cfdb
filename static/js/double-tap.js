// An unsteady hand taps twice. If the first tap changed the screen, the second must not land on what is there now.

const WITHIN_MS = 900;
const WITHIN_PX = 20;
const KEY = "last-tap";

/** @type {{x: number, y: number, at: number, top?: number} | null} The tap before, perhaps on the page before. */
let last = null;
/** @type {Element | null} */
let lastTarget = null;

/** @param {MouseEvent} event */
function isEcho(event) {
  if (!last || Date.now() - last.at > WITHIN_MS) return false;
  if (Math.hypot(event.clientX - last.x, event.clientY - last.y) > WITHIN_PX) return false;
  return !lastTarget?.isConnected || lastTarget.getBoundingClientRect().top !== last.top;
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A key press, or a screen reader's click, has no place.
  if (!event.detail) return;
  if (event.target.closest("[data-steady]") && isEcho(event)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  lastTarget = event.target;
  last = { x: event.clientX, y: event.clientY, at: Date.now(), top: lastTarget.getBoundingClientRect().top };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(last));
  } catch {
    // Without storage, only taps on one page are compared.
  }
}

try {
  last = JSON.parse(sessionStorage.getItem(KEY));
} catch {
  last = null;
}
window.addEventListener("click", onClick, true);
