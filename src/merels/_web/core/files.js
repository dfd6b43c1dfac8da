/** The page's own files, which leave the host when a new version is published. */

import { fileUrl } from "./addresses.js";

/**
 * After a file has failed: load the page anew if that brings another version, and else go on.
 * It is in early.js, since it may be needed when no module has arrived.
 * @type {() => Promise<void>}
 */
export const reloadIfReplaced = /** @type {any} */ (window).reloadIfReplaced;

/**
 * @param {string} name such as "locales/languages.json"
 * @returns {Promise<any>} or a TypeError, as for any other file that the browser cannot fetch
 */
export async function readJson(name) {
  try {
    const response = await fetch(fileUrl(name));
    if (response.ok) return await response.json();
  } catch {
    // Some hosts send a page of their own in the place of a missing file.
  }
  await reloadIfReplaced();
  throw new TypeError(`failed to fetch ${name}`);
}
