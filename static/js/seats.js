// Touching a known name seats that player, and touching it again frees the seat.

import { capable } from "./server.js";

const seats = [...document.querySelectorAll("[data-seat]")];
const { form } = seats[0];
const names = [...form.querySelectorAll("[data-name]")];
const key = (name) => name.toLowerCase().replace(/\s/g, "");
const seatOf = (name) => seats.find((seat) => key(seat.value) === key(name));

function showSeated() {
  for (const button of names) button.setAttribute("aria-pressed", String(Boolean(seatOf(button.dataset.name))));
}

/** @param {string} name */
function seatOrFree(name) {
  const taken = seatOf(name);
  const seat = taken ?? seatOf("");
  if (seat) seat.value = taken ? "" : name;
  document.getElementById("seats-full").hidden = Boolean(seat);
  seat?.dispatchEvent(new Event("input", { bubbles: true }));
}

if (capable) {
  showSeated();
  form.addEventListener("input", showSeated);
  for (const button of names) button.addEventListener("click", () => seatOrFree(button.dataset.name));
  // Return on a tablet's keyboard goes on to the next empty seat, and does not start a game a player short.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-seat]") || !event.target.value.trim()) return;
    const empty = seatOf("");
    if (empty || !form.elements.rules?.value) event.preventDefault();
    if (empty) empty.focus();
    else event.target.blur();
  });
}
