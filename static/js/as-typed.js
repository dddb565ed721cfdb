// Keeps a part of a form true to what is typed in the rest. The laptop draws it, at `data-as-typed`.

import { pressing } from "./press.js";
import { ask, capable, oneAtATime } from "./server.js";

const PAUSE_MS = 400;

/** @param {HTMLElement} part */
function follow(part) {
  const form = part.closest("form");
  let shown = null;
  let pause;

  const refresh = oneAtATime(async () => {
    const reply = await ask(part.dataset.asTyped, new FormData(form));
    await pressing;
    // A question is never redrawn under the finger that is answering it.
    if (part.contains(document.activeElement)) return;
    // Without the laptop, what was shown would no longer be true of the form.
    const drawn = reply?.ok ? reply.text : "";
    if (drawn !== shown) part.innerHTML = shown = drawn;
  });

  form.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    if (!part.contains(target)) pause = setTimeout(refresh, PAUSE_MS);
  });
}

if (capable) document.querySelectorAll("[data-as-typed]").forEach(follow);
