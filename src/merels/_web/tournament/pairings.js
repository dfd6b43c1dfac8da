/** The pairings of a round. */

import { chip, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resultText } from "./words.js";
import { isolated } from "../core/words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { PairingView as Pairing } from "../api/schema.js" */
/** @typedef {ReturnType<typeof gamesOf>[number]} Played */

/**
 * The games of a pairing, each with its own colours.
 * @param {Pairing} pairing
 */
export function gamesOf({ white, black, games, results, forfeited, on_board }) {
  const names = [white, black ?? ""];
  return games.map((id, at) => ({
    id,
    white: names[at],
    black: names[1 - at],
    result: /** @type {string | null} */ (results[at]),
    forfeit: forfeited.includes(id),
    on_board,
  }));
}

/**
 * @param {Pairing} pairing
 * @param {string | null} name
 */
export const seats = ({ white, black }, name) => name !== null && [white, black].includes(name);

/**
 * @param {Played} game
 * @param {boolean} mine
 */
function link({ id, result, forfeit, on_board }, mine) {
  if (on_board || forfeit || result === "0-0") return null;
  if (result) return pageLink(`/review/${id}`, t("tournament.review"));
  return pageLink(`/game/${id}`, mine ? t("tournament.play") : t("tournament.watch"));
}

/**
 * @param {Pairing[]} pairings
 * @param {string | null} own the visitor's name
 * @param {(game: Played) => Child} [tool] the organiser's buttons for each game
 */
export function pairingsList(pairings, own, tool) {
  const rows = pairings.flatMap((pairing, index) => {
    const mine = seats(pairing, own);
    if (pairing.black === null) {
      const says = t("tournament.bye", { name: isolated(pairing.white) });
      return h("li", { class: mine ? "bye you" : "bye" }, says);
    }
    return gamesOf(pairing).map((game) =>
      h(
        "li",
        { class: mine && "you", "data-game": game.id, "data-key": `row:${game.id}` },
        h("span", { class: "number muted" }, index + 1),
        h("span", { class: "side" }, chip("white"), h("bdi", {}, game.white)),
        h(
          "strong",
          { class: "score" },
          resultText(game.result),
          game.forfeit && h("small", { class: "muted" }, t("tournament.forfeited")),
        ),
        h("span", { class: "side" }, chip("black"), h("bdi", {}, game.black)),
        h("span", { class: "row" }, link(game, mine), tool?.(game)),
      ),
    );
  });
  return h("ul", { class: "pairings" }, rows);
}
