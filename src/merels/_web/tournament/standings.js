/** The standings, and the pairings of a round. */

import { hrefOf } from "../core/addresses.js";
import { chip } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pointsText, resultText } from "./words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { PairingView as Pairing, StandingView as Standing, TournamentView as Tournament } from "../api/schema.js" */
/** @typedef {{id: string, white: string, black: string, result: string | null}} Played */

/**
 * @param {Tournament} tournament
 * @param {(line: Standing) => Child} [tool] a button for each player
 */
export function standingsTable({ standings, tie_breaks, rounds, you }, tool) {
  if (!standings.length) return h("p", { class: "empty" }, t("tournament.nobody"));
  const begun = rounds.length > 0;
  /** @param {Child} name @param {import("../core/dom.js").Attributes} [attributes] */
  const column = (name, attributes) => h("th", { scope: "col", ...attributes }, name);
  const head = [
    column(begun ? t("tournament.place") : "#"),
    column(t("tournament.player")),
    begun && column(t("tournament.points")),
    ...(begun ? tie_breaks : []).map((name) =>
      column(t(`tournament.short.${name}`), { class: "tie" }),
    ),
    tool && column(h("span", { class: "unseen" }, t("tournament.manage"))),
  ];
  const rows = standings.map((line, index) =>
    h(
      "tr",
      { class: line.nickname === you.nickname && "you" },
      h("td", {}, begun ? line.place : index + 1),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, line.nickname),
        line.status !== "playing" &&
          h("span", { class: "tag" }, t(`tournament.gone.${line.status}`)),
        line.released && h("span", { class: "tag live" }, t("tournament.released")),
      ),
      begun && h("td", {}, h("strong", {}, pointsText(line.points))),
      begun && line.tie_breaks.map((value) => h("td", { class: "tie" }, pointsText(value))),
      tool && h("td", { class: "manage" }, tool(line)),
    ),
  );
  const table = h(
    "table",
    { class: "ranking" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
  const stated = tie_breaks.map((name) => t(`tournament.tie.${name}`));
  const rule = [t("tournament.ties"), ...stated, t("tournament.shared")].join(" ");
  return h("div", { class: "stack" }, table, begun && h("p", { class: "muted small" }, rule));
}

/**
 * The games of a pairing, each with its own colours.
 * @param {Pairing} pairing
 * @returns {Played[]}
 */
export function gamesOf({ white, black, games, results }) {
  const names = [white, black ?? ""];
  return games.map((id, at) => ({
    id,
    white: names[at],
    black: names[1 - at],
    result: results[at],
  }));
}

/**
 * @param {Pairing[]} pairings
 * @param {string | null} own the visitor's name
 * @param {(game: Played) => Child} [tool] a button for each game
 */
export function pairingsList(pairings, own, tool) {
  /** @param {Played} game */
  function row(game) {
    const { id, white, black, result } = game;
    const mine = own === white || own === black;
    const href = hrefOf(result ? `/review/${id}` : `/game/${id}`);
    const open = result
      ? t("tournament.review")
      : mine
        ? t("tournament.play")
        : t("tournament.watch");
    return h(
      "li",
      { class: mine && "you", "data-game": id },
      h("span", { class: "side" }, chip("white"), h("bdi", {}, white)),
      h("strong", { class: "score" }, resultText(result)),
      h("span", { class: "side" }, chip("black"), h("bdi", {}, black)),
      h("span", { class: "row" }, h("a", { href }, open), tool?.(game)),
    );
  }
  /** @param {Pairing} pairing */
  const bye = ({ white }) =>
    h(
      "li",
      { class: `bye${own === white ? " you" : ""}` },
      t("tournament.bye", { name: `\u2068${white}\u2069` }),
    );
  return h(
    "ul",
    { class: "pairings" },
    pairings.flatMap((pairing) =>
      pairing.black === null ? bye(pairing) : gamesOf(pairing).map(row),
    ),
  );
}
