// Sends each tick to the laptop as it is made, so that a reload or another device finds it.

import { ask, capable, keepTrying, oneAtATime } from "./server.js";

const form = document.getElementById("check-in");
const notice = document.getElementById("not-kept");
/** "1" or "0" by player, for the ticks that the laptop has not confirmed. */
const unsent = new Map();

function count() {
  const ticked = form.querySelectorAll("[name=came]:checked").length;
  document.getElementById("how-many").textContent = ticked > 1 ? `these ${ticked} people` : "everyone who is checked in";
}

const send = oneAtATime(async () => {
  if (!unsent.size) return;
  const ticks = Object.fromEntries(unsent);
  const reply = await ask(form.dataset.ticks, ticks);
  if (reply?.ok) {
    for (const [player, here] of Object.entries(ticks)) if (unsent.get(player) === here) unsent.delete(player);
  }
  notice.textContent = reply?.data?.message ?? "No connection. Keep this page open, and the names will be sent.";
  notice.hidden = Boolean(reply?.ok);
});

if (capable) {
  count();
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "came") return;
    unsent.set(target.value, target.checked ? "1" : "0");
    count();
    send();
  });
  keepTrying(send, 3);
}
