/** Fetching, keeping and opening bundles, for the page and both kinds of worker. */

import { LENGTH, lengthAtStart } from "../packets.js";

/** @typedef {import("./contents.js").Download} Download */

export const ROOT = new URL("..", import.meta.url).href;
/** Other sites may share this origin, and so its caches. */
export const CACHES = `rollwrite ${ROOT} `;
export const SHELF = `${CACHES}bundles`;
/** The service worker serves these unpacked, since a browser then keeps their code compiled. */
export const RUNTIME = { folder: "runtime/", bundles: ["pyodide", "stdlib"] };
const STALLED_AFTER = 60_000;

/** The host answers, but not with this bundle: it has another version of the site by now. */
export class Gone extends Error {}

/** Nothing, where the browser keeps nothing: over plain http, and in some private windows. */
async function shelf() {
  try {
    return await caches.open(SHELF);
  } catch {
    return null;
  }
}

/** @param {Download} bundle */
export async function keptBundle({ file, size }) {
  const response = await (await shelf())?.match(ROOT + file).catch(() => null);
  const content = await response?.blob().catch(() => null);
  return content?.size === size ? content : null;
}

/**
 * @param {Download} bundle
 * @param {(bytes: number) => void} [onProgress]  told how much has come so far
 */
export async function fetchBundle({ file, size }, onProgress) {
  const stopper = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), STALLED_AFTER);
  };
  const pieces = [];
  let bytes = 0;
  try {
    wait();
    const response = await fetch(ROOT + file, { cache: "no-store", signal: stopper.signal });
    if (response.status === 404) throw new Gone(file);
    if (!response.ok || !response.body) throw new Error(`${file}: ${response.status}`);
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      pieces.push(read.value);
      bytes += read.value.length;
      onProgress?.(Math.min(bytes, size));
      wait();
    }
  } finally {
    clearTimeout(timer);
  }
  // Some hosts answer every unknown address with their first page.
  if (bytes !== size) throw new Gone(file);
  const content = new Blob(pieces);
  // gzip's checksum throws for a damaged one, which must not be kept for the next try to find.
  if (file.startsWith("bundles/")) await unpacked(content).pipeTo(new WritableStream());
  await (await shelf())?.put(ROOT + file, new Response(content)).catch(() => null);
  return content;
}

/** @param {Download} bundle */
export async function forgetBundle({ file }) {
  await (await shelf())?.delete(ROOT + file).catch(() => null);
}

/** @param {Blob} bundle */
function unpacked(bundle) {
  return bundle.stream().pipeThrough(new DecompressionStream("gzip"));
}

/** @param {Blob} bundle */
export async function filesIn(bundle) {
  const packet = new Uint8Array(await new Response(unpacked(bundle)).arrayBuffer());
  let at = LENGTH + lengthAtStart(packet);
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(packet.subarray(LENGTH, at)))
    .files) {
    files.set(name, packet.subarray(at, at + size));
    at += size;
  }
  return files;
}
