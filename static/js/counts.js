// A count's row of buttons. The box at its end holds the count; the buttons only fill it in.

/** Shows each box's count on its row. @param {HTMLElement} form */
export function showCounts(form) {
  for (const row of form.querySelectorAll("[data-count]")) {
    const count = row.querySelector("input").value.trim() || "0";
    const buttons = [...row.querySelectorAll("button")];
    for (const button of buttons) {
      button.setAttribute("aria-pressed", String(button.dataset.digit === count));
      // Said here and not in the page, since the buttons show only with scripts, and are many.
      button.setAttribute("aria-label", `${row.querySelector("label").textContent}: ${button.dataset.digit}`);
      button.tabIndex = -1;
    }
    row.classList.toggle("many", !buttons.some((button) => button.dataset.digit === count));
  }
}

/** @param {HTMLElement} form */
export function listenToCounts(form) {
  form.addEventListener("input", () => showCounts(form));
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-digit]")) return;
    const box = target.closest("[data-count]").querySelector("input");
    // None is what a blank count means, so touching 1 and then 0 leaves nothing typed.
    box.value = target.dataset.digit.replace(/^0$/, "");
    // The last, such as "6+", gives its number at once, and aims the keypad at the box in case there are more.
    if (target.matches("[data-more]")) box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
