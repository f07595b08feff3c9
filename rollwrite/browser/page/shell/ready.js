/** The files under `ready/`, which are made ahead and need no Python. */

import { Failure } from "./failure.js";
import { language } from "./words.js";

/**
 * The address of a template's small picture.
 * @param {string} template
 */
export function thumbnailOf(template) {
  return `ready/${language()}/${template}.webp`;
}

/** @param {string} name */
export async function readyFile(name) {
  const response = await fetch(`ready/${name}`).catch(() => null);
  if (!response?.ok) throw new Failure(response?.status === 500 ? "fault" : "offline");
  return response.blob();
}

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @param {string} name */
export function readyJson(name) {
  const known = fetched.get(name);
  if (known) return known;
  const coming = readyFile(name).then(async (file) => JSON.parse(await file.text()));
  fetched.set(name, coming);
  coming.catch(() => fetched.delete(name));
  return coming;
}
