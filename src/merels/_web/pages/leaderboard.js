/** /leaderboard/VARIANT: the best of the players who chose to be rated. */

import * as backend from "../api/backend.js";
import { ratingText } from "../club/rating.js";
import { linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { variantTabs } from "../core/variantTabs.js";
import { findVariant } from "../core/variants.js";

/** @param {import("../api/schema.js").LeaderView[]} players */
function table(players) {
  const heads = ["club.rank", "club.player", "club.rating", "club.games"];
  const rows = players.map((player) =>
    h(
      "tr",
      { class: player.you && "you" },
      h("td", {}, player.rank),
      h("th", { scope: "row" }, h("bdi", {}, player.nickname || t("common.guest"))),
      h("td", {}, ratingText(player)),
      h("td", {}, player.games),
    ),
  );
  const head = h(
    "tr",
    {},
    heads.map((key) => h("th", { scope: "col" }, t(key))),
  );
  return h(
    "div",
    { class: "card stack" },
    h("table", { class: "ranking" }, h("thead", {}, head), h("tbody", {}, rows)),
    h("p", { class: "muted small" }, t("club.provisional")),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, setTitle }) {
  setTitle(t("common.nav.leaderboard"));
  const { name } = findVariant(catalogue, params.variant ?? catalogue.variants[0].name);
  const [{ players, bots }, visitor] = await Promise.all([backend.leaderboard(name), backend.me()]);
  const join = !visitor.ranked && linkButton("/profile", t("club.getRated"));
  return h(
    "div",
    { class: "page narrow" },
    h("div", { class: "row apart" }, h("h1", {}, t("common.nav.leaderboard")), join),
    variantTabs(catalogue.variants, name, "/leaderboard"),
    players.length ? table(players) : h("p", { class: "empty" }, t("club.noPlayers")),
    bots.length > 0 && [h("h2", {}, t("club.bots")), table(bots)],
  );
}
