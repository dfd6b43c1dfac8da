/** The strings. The key "game.resign" is the entry "resign" of locales/LANG/game.json. */

import { here, SERVERLESS } from "./addresses.js";
import { readJson } from "./files.js";
import { LANGUAGES, languageFor } from "./languages.js";
import { recall, remember } from "./prefs.js";

/** @typedef {Record<string, string | number>} Params */

/** @type {Map<string, Record<string, string | Record<string, string>>>} by "language/area" */
const catalogues = new Map();
/** @type {Set<string>} */
const areas = new Set();
let current = firstLanguage();

function firstLanguage() {
  const asked = languageFor(here().query.get("lang") ?? "");
  if (asked) remember("language", asked);
  const wishes = [recall("language", ""), ...navigator.languages];
  const code = asked ?? wishes.map(languageFor).find(Boolean) ?? "en";
  document.documentElement.lang = LANGUAGES[code].tag;
  return code;
}

/** The name of its folder. */
export const language = () => current;

/** What `Intl` knows it by. */
export const languageTag = () => LANGUAGES[current].tag;

/** @type {Record<string, Promise<any> | undefined>} The site has all areas of a language in one file. */
const joined = {};

/**
 * @param {string} code
 * @param {string} area
 */
async function readArea(code, area) {
  if (!SERVERLESS) return readJson(`locales/${code}/${area}.json`);
  joined[code] ??= readJson(`locales/${code}.json`).catch((error) => {
    joined[code] = undefined;
    throw error;
  });
  return (await joined[code])[area];
}

/**
 * @param {string} code
 * @param {Iterable<string>} wanted
 */
async function fetchAreas(code, wanted) {
  const missing = [...wanted].filter((area) => !catalogues.has(`${code}/${area}`));
  await Promise.all(
    missing.map(async (area) => {
      catalogues.set(`${code}/${area}`, await readArea(code, area));
    }),
  );
}

/**
 * Make the strings of these areas ready for `t`.
 * @param {string[]} wanted
 */
export function loadAreas(wanted) {
  for (const area of wanted) areas.add(area);
  return fetchAreas(current, wanted);
}

/** @param {string} code */
export async function setLanguage(code) {
  await fetchAreas(code, areas);
  current = code;
  remember("language", code);
  document.documentElement.lang = LANGUAGES[code].tag;
}

/** @param {string} key */
function lookUp(key) {
  const dot = key.indexOf(".");
  return catalogues.get(`${current}/${key.slice(0, dot)}`)?.[key.slice(dot + 1)];
}

/**
 * Whether a key that is built from the server's words has a string.
 * @param {string} key
 */
export const has = (key) => lookUp(key) !== undefined;

/**
 * A string with its {placeholders} filled. An entry with several forms chooses by `count`: the form
 * for that very number, or else its plural form.
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params = {}) {
  const entry = lookUp(key);
  if (entry === undefined) console.error(`no string for ${key} in ${current}`);
  const plural = () => new Intl.PluralRules(languageTag()).select(Number(params.count));
  const form =
    typeof entry === "object"
      ? (entry[params.count] ?? entry[plural()] ?? entry.other)
      : (entry ?? key);
  return form.replace(/\{(\w+)\}/g, (whole, name) => String(params[name] ?? whole));
}

/** @type {Record<string, Intl.ListFormat>} Each takes a while to make, and a board needs one for every point. */
const listFormats = {};

/** @param {string[]} words */
export function list(words) {
  return (listFormats[current] ??= new Intl.ListFormat(languageTag(), { style: "narrow" })).format(words);
}

/** @param {number} milliseconds since 1970 */
export function dateTime(milliseconds) {
  const format = new Intl.DateTimeFormat(languageTag(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return format.format(milliseconds);
}

/** @param {number | string} when milliseconds since 1970, or a day such as 2024-03-05 */
export function dateOnly(when) {
  const timeZone = typeof when === "string" ? "UTC" : undefined;
  const format = new Intl.DateTimeFormat(languageTag(), { dateStyle: "medium", timeZone });
  return format.format(new Date(when));
}
