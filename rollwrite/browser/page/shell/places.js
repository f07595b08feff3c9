/**
 * Addresses within the page: `#/PART/MORE?choices`. Anything else after the `#` is what a
 * sheet's QR code holds.
 *
 * @typedef {object} Place
 * @property {string} part
 * @property {string[]} path  what follows the part's name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal  aborted when the user leaves
 *
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {() => import("./dom.js").Child} view  with one `h1`
 * @property {boolean} [inner]  on a phone it hides the tabs, and has `heading`'s way back
 */

/**
 * @param {string[]} path  the part first
 * @param {Record<string, string | number | boolean | string[] | null | undefined>} [query]
 */
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const choices = new URLSearchParams(
    given.flatMap(([key, value]) => [value].flat().map((one) => [key, String(one)])),
  ).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${choices && `?${choices}`}`;
}

/**
 * @param {string} hash
 * @param {{replace?: boolean}} [options]  whether Back should skip the present screen
 */
export function go(hash, { replace = false } = {}) {
  if (replace) location.replace(hash);
  else location.hash = hash;
}

/**
 * To a screen above this one: back, if that is where the user came from, so it is as they left it.
 * @param {string} hash
 */
export function goUp(hash) {
  const from = history.state?.from;
  if (from === hash || (hash === "#/print" && ["", "#/"].includes(from))) history.back();
  else go(hash);
}

/** The address of the screen that is open. The browser's changes before the page is told. */
let shown = "";

/**
 * Keep the address in step with a screen's choices, without opening it anew, until the user leaves.
 * @param {AbortSignal} signal  the screen's
 * @param {string} hash
 * @param {object} [own]  goes into `history.state`: it outlasts Back and a reload, and no link has it
 */
export function remember(signal, hash, own) {
  if (signal.aborted || location.hash !== shown) return;
  const state = { ...history.state, ...own };
  // Safari refuses more than a hundred of these in a short time, which typing could reach.
  if (hash === location.hash && JSON.stringify(state) === JSON.stringify(history.state)) return;
  history.replaceState(state, "", hash);
  shown = location.hash;
}

/**
 * @param {AbortSignal} signal
 * @returns {Place}
 */
export function here(signal) {
  shown = location.hash;
  const hash = shown.slice(1);
  if (hash && !hash.startsWith("/")) {
    return { part: "score", path: ["new", decoded(hash)], query: new URLSearchParams(), signal };
  }
  const [route, ...choices] = hash.slice(1).split("?");
  const [part = "", ...path] = route.split("/").filter(Boolean).map(decoded);
  return { part, path, query: new URLSearchParams(choices.join("?")), signal };
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
