// With more than two sides the round form shows one at a time, under a tab for each.

const sides = () => [...document.querySelectorAll("[data-side]")];
const tabs = () => document.querySelectorAll("[data-turn]");

/** @param {Element} [part] @returns {boolean} whether its side was out of view */
export function turnTo(part) {
  const all = sides();
  const wanted = all.findIndex((side) => side.contains(part));
  if (!tabs()[wanted] || all[wanted].classList.contains("shown")) return false;
  tabs().forEach((tab, n) => tab.setAttribute("aria-pressed", String(all[n].classList.toggle("shown", n === wanted))));
  return true;
}

/** Says on each tab how its side stands. @param {Element[]} blanks */
export function markTabs(blanks) {
  sides().forEach((side, n) => {
    const asked = side.querySelector("[data-said]:not(:empty)");
    const state = asked ? "check" : blanks.some((box) => side.contains(box)) ? "" : "done";
    tabs()[n]?.setAttribute("data-state", state);
  });
}
