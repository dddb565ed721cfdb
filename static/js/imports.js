// Shows how far a long file has got while its form is being answered.

import { ask, capable, oneAtATime } from "./server.js";

/** @type {HTMLFormElement} */
const form = document.querySelector("form[data-progress]");
const working = form?.querySelector("[data-working]");

const showProgress = oneAtATime(async () => {
  const progress = (await ask(form.dataset.progress))?.data;
  if (!progress?.total) return;
  Object.assign(working.querySelector("progress"), { max: progress.total, value: progress.done });
  working.querySelector("span").textContent = progress.words;
});

/** @param {HTMLButtonElement | undefined} button */
async function send(button) {
  if (button?.name) {
    form.append(
      Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }),
    );
  }
  const how = { asIs: form.enctype === "multipart/form-data", patient: true };
  // Safari stops a page's requests once it starts to leave, so the form is sent from here.
  const reply = (await ask(form.action, new FormData(form), how))?.data;
  // A refusal comes as a page. Sending the form again does no harm, and shows it.
  if (!reply?.next) return form.submit();
  const next = new URL(reply.next, location.href);
  const here = next.pathname === location.pathname && next.search === location.search;
  location.assign(next);
  if (here && next.hash) location.reload();
}

if (capable && form) {
  let pressed;
  form.addEventListener("click", (event) => (pressed = event.target.closest("button")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!working.hidden) return;
    working.hidden = false;
    setInterval(showProgress, 500);
    send(pressed);
  });
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}
