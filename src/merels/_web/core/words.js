/** The names of things that several pages show. */

import { opponent, parsePosition, pointsOf } from "../board/notation.js";
import { has, language, list, t } from "./i18n.js";
import { changesIn, presetOf } from "./variants.js";

/** @import { ClockView as Clock, ResultView as Result, GameView, SummaryView, VariantView as Variant } from "../api/schema.js" */
/** @import { Colour } from "../board/notation.js" */

/** @param {Colour} colour */
export const colourName = (colour) => t(`common.colour.${colour}`);

/** @param {Variant} variant A game of one's own has only the titles that it was given. */
export function variantName({ name, title, titles }) {
  return has(`common.variant.${name}`) ? t(`common.variant.${name}`) : (titles[language()] ?? title);
}

/** @param {Variant[]} variants as the choices of a `dropdown` */
export const variantChoices = (variants) => variants.map((variant) => [variant.name, variantName(variant)]);

/** @param {string} name A name in a sentence, which it cannot reorder whatever its script. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string} level */
export function levelName(level) {
  const rung = /^level(\d+)$/.exec(level);
  return rung ? t("common.rung", { number: rung[1] }) : t(`common.level.${level}`);
}

/**
 * @param {GameView | SummaryView} game
 * @param {Colour} colour
 */
export function playerName(game, colour) {
  const player = game.players[colour];
  if (!player) return t("common.freeSeat");
  if (player.level) return t("common.computer", { level: levelName(player.level) });
  if (player.bot) return t("common.bot", { name: player.nickname || t("common.guest") });
  if (game.you.length === 2) {
    // Both seats are the visitor's, but an imported game has the names of its own players.
    const named = game.players.white?.nickname !== game.players.black?.nickname;
    return (named && player.nickname) || colourName(colour);
  }
  if (game.by_link && !game.you.includes(colour)) return player.nickname || t("common.friend");
  return player.nickname || t(game.you.includes(colour) ? "common.you" : "common.guest");
}

export const DAY = 86_400;

/** @param {Partial<Clock> | null} clock The days for a move, if it is a slow clock. */
export function daysOf(clock) {
  const days = (clock?.move_seconds ?? 0) / DAY;
  return days >= 1 ? Number(days.toFixed(2)) : 0;
}

/** @param {number} milliseconds */
export function timeLeft(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds >= DAY) {
    const hours = Math.round(seconds / 3600);
    return t("common.clock.left", { days: Math.floor(hours / 24), hours: hours % 24 });
  }
  /** @param {number} part */
  const padded = (part) => `${Math.floor(part) % 60}`.padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${padded(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}:${padded(seconds)}`;
}

/** @param {Partial<Clock> | null} clock */
export function clockName(clock) {
  if (!clock) return t("common.clock.none");
  if (daysOf(clock)) return t("common.clock.days", { count: daysOf(clock) });
  if (!clock.total_seconds) return t("common.clock.move", { seconds: clock.move_seconds ?? 0 });
  const minutes = Number((clock.total_seconds / 60).toFixed(2));
  return t("common.clock.total", { minutes, seconds: clock.increment_seconds ?? 0 });
}

/** @param {Result} result */
export function resultName({ winner, reason }) {
  if (winner) return t("common.wins", { colour: colourName(winner) });
  return t(reason === "aborted" ? "common.noResult" : "common.draw");
}

/**
 * Why a game ended.
 * @param {Result} result
 * @param {string} position the last one
 */
export function resultReason({ winner, reason }, position) {
  const key = `common.reason.${reason}`;
  if (!winner) return t(key);
  const [last, loser] = [parsePosition(position), opponent(winner)];
  const count = pointsOf(last, loser).length + last.hand[loser];
  return t(key, { winner: colourName(winner), loser: colourName(loser), count });
}

/**
 * @param {string} key
 * @param {string} value
 */
export function ruleValueName(key, value) {
  if (/^\d+$/.test(value)) return value === "0" ? t("common.off") : value;
  /** @param {string} word */
  const name = (word) => t(key === "captures" ? `common.strike.${word}` : `common.value.${word}`);
  return list(value.split(",").map(name));
}

/**
 * The rules in which a game differs from the usual one, in words: a preset's name, or each change.
 * @param {Variant} variant
 * @param {Record<string, string>} rules
 */
export function changedRules(variant, rules) {
  const preset = presetOf(variant, rules);
  if (preset) return [t(`common.preset.${preset.name}`)];
  return changesIn(variant, rules).map(([key, value]) =>
    t("common.pair", { name: t(`common.rule.${key}`), value: ruleValueName(key, value) }),
  );
}
