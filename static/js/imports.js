// Shows how far a long file has got while its form is being answered.

import { ask, capable, oneAtATime } from "./server.js";

const form = document.querySelector("form[data-progress]");
const working = form?.querySelector(".working");

const showProgress = oneAtATime(async () => {
  const progress = (await ask(form.dataset.progress))?.data;
  if (!progress?.total) return;
  Object.assign(working.querySelector("progress"), { max: progress.total, value: progress.done });
  working.querySelector("span").textContent = progress.words;
});

/** @param {HTMLButtonElement | undefined} button */
async function send(button) {
  if (button?.name) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }));
  }
  const fields = new FormData(form);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  // Safari stops a page's requests once it starts to leave, so the form is sent from here.
  const reply = await fetch(form.action, { method: "POST", body, headers: { "X-Requested-With": "fetch" } })
    .then((response) => response.json())
    .catch(() => null);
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
