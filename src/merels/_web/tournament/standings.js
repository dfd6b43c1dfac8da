/** The standings as a table. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pointsText } from "./words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { EntrantView as Entrant, TournamentView as Tournament } from "../api/schema.js" */

/** @param {Entrant} entrant */
const named = ({ nickname, status, released }) =>
  h(
    "th",
    { scope: "row" },
    h("bdi", {}, nickname),
    status !== "playing" && h("span", { class: "tag" }, t(`tournament.gone.${status}`)),
    released && h("span", { class: "tag live" }, t("tournament.released")),
  );

/**
 * @param {Tournament} tournament
 * @param {(entrant: Entrant) => Child} [tool] the organiser's button for each player
 */
export function standingsTable({ standings, unlisted, system, tie_breaks, rounds, you }, tool) {
  if (!standings.length && !unlisted.length) return h("p", { class: "empty" }, t("tournament.nobody"));
  const begun = rounds.length > 0;
  /** @param {Child} name @param {import("../core/dom.js").Attributes} [attributes] */
  const column = (name, attributes) => h("th", { scope: "col", ...attributes }, name);
  /** @param {Entrant} entrant */
  const manage = (entrant) => tool && h("td", { class: "manage" }, tool(entrant));
  const head = [
    column(begun ? t("tournament.place") : "#"),
    column(t("tournament.player")),
    begun && column(t("tournament.points")),
    ...(begun ? tie_breaks : []).map((name) =>
      column(t(`tournament.short.${name}`), { class: "tie" }),
    ),
    tool && column(h("span", { class: "unseen" }, t("tournament.manage")), { class: "manage" }),
  ];
  const rows = standings.map((line, index) =>
    h(
      "tr",
      { class: line.nickname === you.nickname && "you" },
      h("td", {}, begun ? line.place : index + 1),
      named(line),
      begun && h("td", {}, h("strong", {}, pointsText(line.points))),
      begun && line.tie_breaks.map((value) => h("td", { class: "tie" }, pointsText(value))),
      manage(line),
    ),
  );
  const gap = () => begun && h("td", { colspan: tie_breaks.length + 1 });
  const gone = unlisted.map((one) =>
    h("tr", { class: "unlisted" }, h("td"), named(one), gap(), manage(one)),
  );
  const body = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows, gone)];
  const stated = tie_breaks.map((name) => t(`tournament.tie.${name}`));
  const rule = [t("tournament.ties"), ...stated, t("tournament.shared"), t(`tournament.unplayed.${system}`)];
  const note = begun && h("p", { class: "muted small" }, rule.join(" "));
  return h("div", { class: "stack" }, h("table", { class: "ranking" }, body), note);
}
