/** Values and reasons in words. An estimate never gets the wording of a proof. */

import { opponent, prettyMove } from "../board/notation.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName } from "../core/words.js";

/** @import { Colour } from "../board/notation.js" */
/** @import { Mistake, Reason, Worth } from "./types.js" */

export const TONES = /** @type {const} */ ({ win: "good", draw: "even", loss: "bad" });

/** @param {string} move */
export const written = (move) => (move === "pass" ? t("game.pass") : prettyMove(move));

/**
 * The number of the move that follows so many plies, as in "3." or "3...".
 * @param {string} start a position
 * @param {number} ply
 */
export function numberOf(start, ply) {
  const half = ply + Number(start.startsWith("B"));
  const number = Math.floor(half / 2) + 1;
  return { number, black: half % 2 === 1, text: `${number}${half % 2 ? "..." : "."}` };
}

/**
 * A value in a few words, for the side that it belongs to.
 * @param {Worth} worth
 */
function worthText({ exact, value, moves, limited, rule }) {
  if (!exact) return t(`study.guess.${value}`);
  let text = moves ? t(`study.in.${value}`, { count: moves }) : t(`study.value.${value}`);
  if (rule) text = t(rule === "repetition" ? "study.by.repetition" : "study.by.limit");
  return limited ? `${text}*` : text;
}

/**
 * Who stands how.
 * @param {Worth} worth for the side to move
 * @param {Colour} turn
 */
export function standing({ exact, value, moves, limited, rule }, turn) {
  const colour = colourName(value === "win" ? turn : opponent(turn));
  if (value === "draw" && !rule) return t(exact ? "study.stands.draw" : "study.stands.level");
  if (!exact) return t("study.stands.ahead", { colour });
  let text = t(moves ? "study.stands.winIn" : "study.stands.win", { colour, count: moves ?? 0 });
  if (rule) text = t(rule === "repetition" ? "study.stands.repetition" : "study.stands.limit");
  return limited ? `${text}*` : text;
}

/** @param {Worth} worth */
export function worthTag(worth) {
  return h("span", { class: `worth ${TONES[worth.value]}${worth.exact ? "" : " guess"}` }, worthText(worth));
}

/** One of the engine's lines, as the share of the points that it expects. @param {Worth} worth */
export const guessTag = ({ value, edge }) =>
  h("span", { class: `worth guess ${TONES[value]}` }, `≈ ${Math.round(50 + 50 * edge)}%`);

/** @param {boolean} exact */
export function sourceTag(exact) {
  const kind = exact ? "exact" : "estimate";
  const attributes = { class: `source ${kind}`, title: t(`study.means.${kind}`) };
  return h("span", attributes, t(`study.source.${kind}`));
}

/**
 * The footnote to a starred value, if there is one among these.
 * @param {(Worth | null | undefined)[]} worths
 */
export function limitNote(worths) {
  return worths.some((worth) => worth?.limited) && h("p", { class: "note" }, t("study.limited"));
}

/** @param {string[]} moves */
export const writtenLine = (moves) => moves.map(written).join(" ");

/**
 * @param {Reason} reason
 * @param {Colour} mover
 */
function factsOf({ stance, quoted, move, moves, taken, strikes, points }, mover) {
  const side = stance === "allows" ? opponent(mover) : mover;
  const line = writtenLine(quoted);
  return {
    mover: colourName(mover),
    other: colourName(opponent(mover)),
    side: colourName(side),
    victim: colourName(opponent(side)),
    line,
    after: t(`reason.after.${stance}`, { line }),
    move: written(move),
    moves,
    pieces: t("reason.pieces", { count: taken }),
    strike: strikes.map((strike) => t(`reason.strike.${strike}`)).join(t("reason.and")),
    points: points.join(t("reason.comma")),
  };
}

/**
 * The sentence that follows a reason's line to its point.
 * @param {Reason} reason
 * @param {Colour} mover
 */
export const pointText = (reason, mover) => t(`reason.${reason.point}`, factsOf(reason, mover));

/**
 * What is wrong with a move, told from the position before it. Its twin is `_study/sentences.py`.
 * @param {Mistake} mistake
 */
export function reasonText({ reason, colour, wording }) {
  const claim = t(`reason.${wording}`, factsOf(reason, colour));
  return reason.point ? t("reason.both", { claim, point: pointText(reason, colour) }) : claim;
}

/**
 * A mistake with best play after it, or the better line.
 * @param {Mistake} mistake
 * @param {"played" | "better"} side
 */
export const lineOf = (mistake, side) =>
  side === "better" ? mistake.better : [mistake.move, ...mistake.refutation];
