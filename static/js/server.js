// Talking to the laptop, which may be asleep, restarting or out of reach.

export const capable = document.documentElement.classList.contains("capable");

const PATIENCE_MS = 8000;

/** @param {any} fields */
export const encoded = (fields) => new URLSearchParams(fields);

const headers = () => ({
  "X-Requested-With": "fetch",
  "X-CSRFToken": document.querySelector('meta[name="csrf-token"]')?.getAttribute("content") ?? "",
});

/** @param {string} url @param {any} [fields] With these it is a POST. @returns {Promise<File | null>} a download */
export async function fileFrom(url, fields) {
  const how = { method: fields ? "POST" : "GET", body: fields && encoded(fields), headers: headers() };
  const response = await fetch(url, how).catch(() => null);
  if (!response?.ok) return null;
  const [, plain, escaped] = /filename="?([^";]*)"?(?:.*''(.*))?/.exec(response.headers.get("Content-Disposition"));
  const content = await response.blob();
  return new File([content], escaped ? decodeURIComponent(escaped) : plain, { type: content.type.split(";")[0] });
}

/**
 * @typedef {{ok: boolean, status: number, data?: any, text: string}} Reply
 * @param {string} url
 * @param {Record<string, string> | [string, any][] | FormData} [fields] With these it is a POST.
 * @param {{asIs?: boolean, patient?: boolean}} [how] A form with a file goes as it is, and may take any time.
 * @returns {Promise<Reply | null>} null when no answer came
 */
export async function ask(url, fields, { asIs, patient } = {}) {
  const abort = new AbortController();
  const timer = patient ? 0 : setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields instanceof FormData && asIs ? fields : fields && encoded(fields),
      headers: headers(),
      signal: abort.signal,
    });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { ok: response.ok, status: response.status, text, data: isJson ? JSON.parse(text) : undefined };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Reply | null} reply
 * @param {string} id
 * @returns {any} the element with this id in a page that was fetched
 */
export function partOf(reply, id) {
  return reply && new DOMParser().parseFromString(reply.text, "text/html").getElementById(id);
}

/**
 * Never runs `job` twice at once. Calls made meanwhile become one more run, so answers can't arrive out of order.
 * @param {(...latest: any[]) => Promise<void>} job
 * @returns {(...latest: any[]) => Promise<void>} settles once no run is left
 */
export function oneAtATime(job) {
  let running = null;
  let next = null;
  async function run() {
    try {
      while (next) {
        const latest = next;
        next = null;
        await job(...latest);
      }
    } finally {
      running = null;
    }
  }
  return (...latest) => {
    next = latest;
    return (running ??= run());
  };
}

/**
 * Calls `job` every few seconds while the page is seen, and at once when the tablet wakes or finds the network.
 * @param {() => void} job
 * @param {number} seconds
 */
export function keepTrying(job, seconds) {
  const whenSeen = () => document.hidden || job();
  setInterval(whenSeen, seconds * 1000);
  document.addEventListener("visibilitychange", whenSeen);
  window.addEventListener("online", job);
  window.addEventListener("pageshow", (event) => event.persisted && job());
}
