// Shows the round's lines, totals and questions while it is typed. The laptop works them all out.

import { aimedBox } from "./keypad.js";
import { ask, oneAtATime } from "./server.js";

/** A number half typed is no slip yet, so the box in use is questioned only after a pause. */
const PAUSE_MS = 2500;

/**
 * @param {HTMLFormElement} form
 * @param {() => Record<string, string>} fields
 * @param {() => void} shown
 */
export function previewOf(form, fields, shown) {
  /** @type {{figures: Record<string, string>, errors: Record<string, string>, questions: Record<string, string>, missing: string[]} | null} */
  let latest = null;
  let typingIn = null;
  let pause;

  function put(element, text) {
    if (element && element.textContent !== text) element.textContent = text;
  }

  /** On a phone "Who went out?" follows the messages, so the page moves to leave it under the finger. */
  function show() {
    if (!latest) return;
    const place = () => form.querySelector("#out").getBoundingClientRect().top;
    const before = place();
    fillIn();
    shown();
    if (before < innerHeight) window.scrollBy(0, place() - before);
  }

  function fillIn() {
    for (const [id, text] of Object.entries(latest.figures)) put(document.getElementById(id), text);
    for (const copy of form.querySelectorAll("[data-figure]")) put(copy, latest.figures[copy.dataset.figure]);
    for (const said of form.querySelectorAll("[data-said]")) {
      const name = said.id.replace(/-said$/, "");
      const field = form.elements[name];
      // What Save asked for stays marked until it is given.
      if (said.classList.contains("error") && said.textContent && latest.missing.includes(name)) continue;
      const error = latest.errors[name];
      const hushed = typingIn === aimedBox() && typingIn?.name === name;
      put(said, error ?? (hushed ? "" : (latest.questions[name] ?? "")));
      said.classList.toggle("error", Boolean(error));
      if (error) field.setAttribute?.("aria-invalid", "true");
      else field.removeAttribute?.("aria-invalid");
    }
  }

  const refresh = oneAtATime(async () => {
    const reply = await ask(`${form.getAttribute("action")}/preview`, fields());
    latest = reply?.ok && reply.data ? reply.data : null;
    // Without the laptop there is no total, and an old one would mislead.
    form.classList.toggle("out-of-date", !latest);
    show();
  });

  form.addEventListener("input", ({ target }) => {
    typingIn = target.matches("[data-needed]") ? target : null;
    clearTimeout(pause);
    pause = setTimeout(() => {
      typingIn = null;
      show();
    }, PAUSE_MS);
    refresh();
  });

  return { refresh, show, forget: () => (latest = null) };
}
