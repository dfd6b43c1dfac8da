/** The languages that have a folder under locales/, and the choice among them. */

import { readJson } from "./files.js";

/** @type {Record<string, {name: string, tag: string}>} by the folder's name */
export const LANGUAGES = await readJson("locales/languages.json");

/**
 * A tag with its likely script and region, so that zh-TW is known to be in traditional characters.
 * @param {string} tag
 */
function spelledOut(tag) {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return null;
  }
}

/**
 * The folder that suits a wish: of its language, and as far as possible its script and region.
 * @param {string} wish a folder's name or a language tag
 */
export function languageFor(wish) {
  if (Object.hasOwn(LANGUAGES, wish)) return wish;
  const wished = spelledOut(wish.replaceAll("_", "-"));
  const fits = Object.entries(LANGUAGES).flatMap(([code, { tag }]) => {
    const { language, script, region } = spelledOut(tag) ?? {};
    if (!wished || language !== wished.language) return [];
    return { code, fit: 2 * Number(script === wished.script) + Number(region === wished.region) };
  });
  return fits.sort((a, b) => b.fit - a.fit).at(0)?.code;
}
