/** What the visitor chose for a new game, from the form or from the address. */

import { ApiError } from "../api/errors.js";
import { SERVERLESS } from "../core/addresses.js";
import { language } from "../core/i18n.js";
import { recall } from "../core/prefs.js";
import { DAY } from "../core/words.js";

/** @import { CatalogueView as Catalogue, NewGame } from "../api/schema.js" */

const DEFAULTS = {
  variant: "nine",
  opponent: "computer",
  level: "beginner",
  colour: "white",
  clock: "move",
  seconds: 60,
  days: 3,
  minutes: 5,
  increment: 3,
  listed: false,
  rated: true,
  /** @type {Record<string, Record<string, string>>} the changed rule keys, by variant */
  rules: {},
};

/** @type {Record<string, string>} The game that a language's speakers know, where it is another. */
const FIRST_GAMES = { zh: "liuziqi" };

/** @typedef {typeof DEFAULTS} Choices */

/**
 * The last choices, as far as this server still offers them.
 * @param {Catalogue} catalogue
 * @returns {Choices}
 */
export function lastChoices({ variants, levels }) {
  const variant = FIRST_GAMES[language().split("-")[0]] ?? DEFAULTS.variant;
  const choices = { ...structuredClone(DEFAULTS), variant, ...recall("choices", {}) };
  if (!variants.some(({ name }) => name === choices.variant)) choices.variant = DEFAULTS.variant;
  if (!levels.includes(choices.level)) choices.level = DEFAULTS.level;
  if (choices.opponent === (SERVERLESS ? "online" : "link")) choices.opponent = DEFAULTS.opponent;
  for (const { name, presets, rules } of variants) {
    const last = Object.hasOwn(choices.rules, name) ? choices.rules[name] : presets.find((one) => one.official)?.rules;
    // A game's file may have been changed since, and then takes other keys.
    const kept = Object.entries(last ?? {}).filter(([key]) => rules.some((rule) => rule.key === key));
    choices.rules[name] = Object.fromEntries(kept);
  }
  return choices;
}

/** @param {{opponent: string, clock: string}} choices Only an online game can be slow. */
export const clockKind = ({ opponent, clock }) =>
  clock === "days" && opponent !== "online" ? DEFAULTS.clock : clock;

/** @param {Choices} choices */
export function requestOf({ variant, opponent, level, colour, listed, rated, ...choices }) {
  /** @type {Record<string, Partial<import("../api/schema.js").ClockView>>} */
  const clocks = {
    move: { move_seconds: choices.seconds },
    days: { move_seconds: choices.days * DAY },
    total: { total_seconds: choices.minutes * 60, increment_seconds: choices.increment },
  };
  return {
    variant,
    opponent: opponent === "computer" ? level : opponent,
    colour: /** @type {NewGame["colour"]} */ (opponent === "human" ? "white" : colour),
    clock: clocks[clockKind({ opponent, clock: choices.clock })] ?? null,
    rules: choices.rules[variant] ?? {},
    ...(opponent === "online" && { listed, rated }),
  };
}

/**
 * The rule keys in an address, and the definition of a game that Merels does not ship.
 * @param {URLSearchParams} query
 * @param {Catalogue} catalogue
 */
export function rulesIn(query, { variants }) {
  const keys = new Set(variants.flatMap(({ rules }) => rules.map(({ key }) => key))).add("definition");
  return Object.fromEntries([...query].filter(([key]) => keys.has(key)));
}

/**
 * The game that an address such as /?variant=nine&opponent=easy&clock=30 asks for, if any.
 * @param {URLSearchParams} query
 * @param {Catalogue} catalogue
 */
export function requestIn(query, catalogue) {
  if (!["variant", "opponent", "position", "clock"].some((name) => query.has(name))) return null;
  /** @param {string} name */
  const number = (name) => {
    const value = query.get(name);
    if (value === null || /^\d{1,9}$/.test(value)) return value === null ? null : Number(value);
    throw new ApiError("bad-number", { name, value: value.slice(0, 40) });
  };
  const seconds = number("clock") ?? DEFAULTS.seconds;
  return {
    variant: query.get("variant") ?? DEFAULTS.variant,
    opponent: query.get("opponent") ?? "human",
    colour: /** @type {NewGame["colour"]} */ (query.get("colour") ?? DEFAULTS.colour),
    clock: seconds ? { move_seconds: seconds } : null,
    rules: rulesIn(query, catalogue),
    position: query.get("position") || undefined,
    seed: number("seed") ?? undefined,
  };
}
