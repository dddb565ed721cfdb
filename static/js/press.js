// A press misses if what is under it moves or is replaced, so the page waits for the finger to lift.

/** A list that drops down keeps the end of its press to itself. */
const LONGEST_MS = 2000;
/** A touch moves the focus and clicks only after it has ended. */
const AFTER_MS = 350;

/** @type {Promise<void> | null} The press that is under way. It settles when the page may move again. */
export let pressing = null;
let settle, timer;

/** @param {number} ms */
function hold(ms) {
  pressing ??= new Promise((resolve) => (settle = resolve));
  clearTimeout(timer);
  timer = setTimeout(() => {
    pressing = null;
    settle();
  }, ms);
}

window.addEventListener("pointerdown", () => hold(LONGEST_MS), true);
for (const end of ["pointerup", "pointercancel"]) window.addEventListener(end, () => hold(AFTER_MS), true);
