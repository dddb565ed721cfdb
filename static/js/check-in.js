// Check-in: each tick goes to the laptop as it is made, and the button counts them.

import { draftOf } from "./drafts.js";
import { capable } from "./server.js";

/** @type {HTMLFormElement} */
const form = document.getElementById("check-in");

/** Someone who was added on another device counts, but is not slipped in among the names under a finger. */
function count(boxes) {
  const ticked = Object.keys(boxes).filter((name) => name.startsWith("came-") && boxes[name]).length;
  const words = document.getElementById("how-many");
  if (words) words.textContent = ticked > 1 ? `these ${ticked} people` : "everyone who is checked in";
}

if (capable) {
  const draft = draftOf(form, { heard: () => count(draft.latest()) });
  count(draft.latest());
  form.addEventListener("change", () => count(draft.latest()));
}
