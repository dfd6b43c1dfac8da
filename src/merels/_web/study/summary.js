/** What a review says of the game as a whole. */

import { COLOURS, opponent } from "../board/notation.js";
import { chip } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName, playerName } from "../core/words.js";
import { numberOf, standing } from "./words.js";

/** @import { DescribedView as Board } from "../api/schema.js" */
/** @import { Colour } from "../board/notation.js" */
/** @import { Review } from "./types.js" */

/**
 * A headline, a line beneath it, and the ply at which the review opens.
 * @param {Review} review
 * @param {Board} board
 * @param {Colour | undefined} you
 * @returns {{title: string, detail: string, ply: number}}
 */
export function summarise({ values, mistakes }, { frames, result }, you) {
  const end = values.length - 1;
  const exact = values.every((worth) => worth.exact);
  const loser = result?.winner && opponent(result.winner);
  const lost = (/** @type {number} */ ply) =>
    values[ply].value === (frames[ply].turn === loser ? "loss" : "win");
  const first = mistakes.find(({ colour }) => colour === you) ?? mistakes[0];
  const last = mistakes.at(-1);
  const atEnd = t("review.atEnd", { standing: standing(values[end], frames[end].turn) });
  if (loser && !lost(end)) {
    const title = t(values[end].exact ? "review.notLost" : "review.notLostGuess", {
      colour: colourName(loser),
    });
    return { title, detail: atEnd, ply: first?.ply ?? end };
  }
  if (!last) return { title: t(exact ? "review.flawless" : "review.noneFound"), detail: atEnd, ply: end };
  const { number } = numberOf(frames[0].position, last.ply);
  if (last.reason.kind === "turning") {
    return { title: t("review.turnedGuess", { number }), detail: t("review.pick"), ply: last.ply };
  }
  if (last.colour === loser && values.every((_, ply) => ply <= last.ply || lost(ply))) {
    const title = t(last.exact ? "review.turned" : "review.turnedGuess", { number });
    const held = `${last.before.value}${last.before.exact ? "" : "-guess"}`;
    return {
      title,
      detail: t(`review.until.${held}`, { colour: colourName(loser) }),
      ply: last.ply,
    };
  }
  const title = t(exact ? "review.changed" : "review.changedGuess", { count: mistakes.length });
  return { title, detail: t("review.pick"), ply: first.ply };
}

/**
 * A line for each player: how many mistakes, how many wins thrown away, and the commonest kind.
 * @param {Review} review
 * @param {import("../api/schema.js").GameView} [game]
 */
export function playerLines({ players }, game) {
  return COLOURS.map((colour) => {
    const { mistakes, proved, wins_thrown, focus } = players[colour];
    const all = mistakes ? t("review.count", { count: mistakes }) : t("review.clean");
    const facts = [
      proved < mistakes ? t("review.guessed", { mistakes: all, count: mistakes - proved }) : all,
      wins_thrown > 0 && t("review.thrown", { count: wins_thrown }),
      focus && t(`progress.topic.${focus.topic}`),
    ];
    const name = h("bdi", {}, game ? playerName(game, colour) : colourName(colour));
    return h("li", {}, chip(colour), h("span", {}, name, " ", facts.filter(Boolean).join(" · ")));
  });
}
