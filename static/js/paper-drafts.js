// Sheets that are being typed in, kept on this device until the laptop has them.

import { ask, capable } from "./server.js";

const PREFIX = "sheets:";

/** @param {string} path the grid's address @returns {Record<string, string> | null} */
export function held(path) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + path));
  } catch {
    return null;
  }
}

/**
 * @param {string} path
 * @param {Record<string, string> | null} fields null lets them go
 * @returns {boolean} false where the browser refuses storage
 */
export function hold(path, fields) {
  try {
    if (fields) localStorage.setItem(PREFIX + path, JSON.stringify(fields));
    else localStorage.removeItem(PREFIX + path);
    return true;
  } catch {
    return false;
  }
}

function heldPaths() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Hands the laptop any typing that never reached it, so that the first page can list it. @param {string} base */
async function handOver(base) {
  hold(`${base}/${new URLSearchParams(location.search).get("discarded")}`, null);
  let listed = false;
  for (const path of heldPaths()) {
    const reply = await ask(`${path}/draft`, held(path) ?? {});
    if (reply?.ok || reply?.data?.saved) listed = (hold(path, null) && reply.ok) || listed;
  }
  if (listed) location.reload();
}

const index = document.getElementById("paper");
if (capable && index) handOver(index.dataset.sheets);
if (document.getElementById("saved")) hold(location.pathname, null);
