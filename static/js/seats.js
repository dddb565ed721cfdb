// Touching a known name seats that player, and touching it again frees the seat.

import { capable } from "./server.js";

const seats = [...document.querySelectorAll("[data-seat]")];
const { form } = seats[0];
const otherRules = document.getElementById("other-rules");
const names = [...form.querySelectorAll("[data-name]")];
const key = (name) => name.toLowerCase().replace(/\s/g, "");
const seatOf = (name) => seats.find((seat) => key(seat.value) === key(name));

function showSeated() {
  for (const button of names) button.setAttribute("aria-pressed", Boolean(seatOf(button.dataset.name)));
}

/** @param {string} name */
function seatOrFree(name) {
  const taken = seatOf(name);
  const seat = taken ?? seatOf("");
  if (seat) seat.value = taken ? "" : name;
  document.getElementById("seats-full").hidden = Boolean(seat);
  seat?.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The names wait while the rules are looked through, and are seated again on coming back. */
function keepNamesWhileAway() {
  const kept = JSON.parse(sessionStorage.getItem("seats") ?? "[]");
  sessionStorage.removeItem("seats");
  if (kept.length === seats.length && seats.every((seat) => !seat.value)) {
    seats.forEach((seat, place) => (seat.value = kept[place]));
  }
  otherRules.addEventListener("click", () => {
    sessionStorage.setItem("seats", JSON.stringify(seats.map((seat) => seat.value)));
  });
}

if (capable) {
  if (otherRules) keepNamesWhileAway();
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
