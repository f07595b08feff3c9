/** The bundles that this page has asked for, and how far they have come. */

import { redraw } from "../shell/dom.js";
import { Failure } from "../shell/failure.js";
import { fetchBundle, forgetBundle, Gone, keptBundle } from "./bundles.js";
import { bundles } from "./contents.js";

/** @typedef {import("./contents.js").Download} Download */

export const FIRST = bundles.filter(({ late }) => !late);
const BETWEEN_REDRAWS = 200;

/** @type {Map<Download, Promise<Blob>>} */
const asked = new Map();
/** @type {Map<Download, number>} */
const arrived = new Map();
/** Those that are coming over the network. @type {Set<Download>} */
export const coming = new Set();
let redrawn = 0;

/**
 * @param {Download} bundle
 * @returns {Promise<Blob>}  or throws a `Failure`
 */
export function obtain(bundle) {
  const content = asked.get(bundle) ?? download(bundle);
  asked.set(bundle, content);
  return content;
}

/** @param {Download} bundle */
async function download(bundle) {
  /** @param {number} bytes */
  const onProgress = (bytes) => {
    arrived.set(bundle, bytes);
    if (performance.now() - redrawn < BETWEEN_REDRAWS) return;
    redrawn = performance.now();
    redraw();
  };
  try {
    let content = await keptBundle(bundle);
    if (!content) {
      coming.add(bundle);
      redraw();
      content = await fetchBundle(bundle, onProgress);
    }
    arrived.set(bundle, bundle.size);
    return content;
  } catch (error) {
    asked.delete(bundle);
    arrived.delete(bundle);
    throw new Failure(error instanceof Gone ? "outdated" : "offline");
  } finally {
    coming.delete(bundle);
    redraw();
  }
}

/**
 * For one that would not open, so that it is fetched anew.
 * @param {Download} bundle
 */
export function discard(bundle) {
  asked.delete(bundle);
  arrived.delete(bundle);
  return forgetBundle(bundle);
}

/** @param {Download[]} some */
export function progressOf(some) {
  return {
    done: some.reduce((sum, bundle) => sum + (arrived.get(bundle) ?? 0), 0),
    total: some.reduce((sum, bundle) => sum + bundle.size, 0),
  };
}

/** @param {Download[]} some */
export async function areHere(some) {
  const { done, total } = progressOf(some);
  return done === total || (await Promise.all(some.map(keptBundle))).every(Boolean);
}
