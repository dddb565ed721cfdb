// Half-entered rounds, kept on this device under the address that they are saved to.

import { ask, partOf } from "./server.js";

const PREFIX = "draft:";

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {Record<string, string>} fields
 * @property {Record<string, string>} base The fields as the laptop last had them from this device.
 * @property {boolean} [shared] The laptop has this same draft.
 * @property {boolean} [overtaken] The laptop won't keep it, since the round has been saved meanwhile.
 * @property {Record<string, string>} [waiting] Save was pressed, with this answer to a question if any.
 * @property {string[]} [figures] What is waiting, in words.
 * @property {boolean} [stuck] The laptop has seen the waiting save, and a person has to look at it.
 */

/** Stands in where the browser refuses storage, for as long as the page is open. */
const memory = new Map();

/** @param {string} url @returns {Draft | null} */
export function read(url) {
  try {
    return memory.get(url) ?? JSON.parse(localStorage.getItem(PREFIX + url));
  } catch {
    return null;
  }
}

/** @param {string} url @param {Draft} draft */
export function write(url, draft) {
  try {
    localStorage.setItem(PREFIX + url, JSON.stringify(draft));
    memory.delete(url);
  } catch {
    memory.set(url, draft);
  }
}

/** @param {string} url @returns {boolean} whether the draft would outlive this page */
export const isDurable = (url) => !memory.has(url);

/** @param {string} url */
export function remove(url) {
  memory.delete(url);
  try {
    localStorage.removeItem(PREFIX + url);
  } catch {
    // Where storage is refused, nothing was kept in it.
  }
}

/** @returns {string[]} the address of every draft */
export function all() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

const unchanged = (url, draft) => JSON.stringify(read(url)?.fields) === JSON.stringify(draft.fields);

/**
 * Gives the laptop a copy of the draft.
 * @param {string} url
 * @returns {Promise<boolean | null>} false if the round has been saved or has gone since, and null with no answer
 */
export async function share(url) {
  const draft = read(url);
  if (!draft || draft.shared || draft.overtaken) return !draft?.overtaken;
  const { fields, base = {} } = draft;
  // Naming what changed lets the laptop keep what another device typed into other boxes.
  const changed = Object.keys({ ...base, ...fields }).filter((name) => fields[name] !== base[name]).join(" ");
  const reply = await ask(`${url}/draft`, { ...fields, changed });
  const kept = reply?.status === 404 ? false : reply?.data?.kept ?? null;
  const now = read(url);
  if (kept !== null && now) {
    const same = unchanged(url, draft);
    write(url, { ...now, base: fields, shared: same && kept, overtaken: same && !kept });
  }
  return kept;
}

/**
 * Sends a waiting save. Its id is among its fields, so sending it again stores nothing twice.
 * @param {string} url
 * @returns {Promise<{next?: string, form?: HTMLElement | null, message?: string}>}
 *   where to go once it is saved, or the form that came back, or why it still waits
 */
export async function send(url) {
  const draft = read(url);
  const reply = await ask(url, { ...draft.fields, ...draft.waiting });
  // Whatever was typed while the save was on its way is still a draft.
  if (!unchanged(url, draft) && read(url)) return {};
  if (reply?.data?.next) remove(url);
  return reply?.data ?? { form: partOf(reply, "round") };
}
