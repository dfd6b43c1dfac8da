/** A game as one line of a list. */

import { thumbnail } from "../board/drawing.js";
import { COLOURS } from "../board/notation.js";
import { button, chip, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changedRules, clockName, playerName, variantName } from "../core/words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { CatalogueView as Catalogue, SummaryView as Summary } from "../api/schema.js" */

/**
 * @param {Catalogue} catalogue
 * @param {Summary} game
 * @param {{tag?: Child, when?: string, open: string, press?: () => unknown, below?: Child, more?: Child}} parts
 *   `open` is the label of the link to the game, or of a button if there is a `press`
 */
export function gameEntry(catalogue, game, { tag, when, open, press, below, more }) {
  // An earlier release stored a game without its definition, and its file may be gone.
  const variant = game.own ?? catalogue.variants.find(({ name }) => name === game.variant);
  const players = COLOURS.map((colour) => {
    const rating = game.players[colour]?.rating;
    const number = rating != null && h("span", { class: "muted small" }, Math.round(rating));
    return h("span", {}, chip(colour), h("bdi", {}, playerName(game, colour)), number);
  });
  const facts = [
    when,
    game.by_link ? t("common.byLink") : clockName(game.clock),
    game.rated && t("common.rated"),
    game.moves_played > 0 && t("club.moves", { count: game.moves_played }),
    ...(variant ? changedRules(variant, game.rules) : []),
  ];
  const title = h(
    "strong",
    { id: `game-${game.id}` },
    variant ? variantName(variant) : game.variant,
  );
  const named = { class: "button open", "data-key": game.id, "aria-describedby": title.id };
  const opener = press
    ? button(open, press, named)
    : pageLink(`/game/${game.id}`, open, named);
  return h(
    "li",
    { class: "card entry", "data-key": `entry:${game.id}` },
    variant ? thumbnail(variant, game.position) : h("span"),
    h(
      "div",
      {},
      h("div", { class: "row" }, title, tag),
      h("div", { class: "players" }, players),
      h("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
      below,
    ),
    h("div", { class: "row" }, opener, more),
  );
}
