/** /lobby: open challenges, and games to watch. */

import * as backend from "../api/backend.js";
import { gameEntry } from "../club/entry.js";
import { button, complain, linkButton } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { lastChoices } from "../home/choices.js";

/** @import { SummaryView as Summary } from "../api/schema.js" */

const EVERY = 3000;

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, signal, setTitle }) {
  setTitle(t("common.nav.lobby"));
  const [open, running] = [h("div"), h("div")];

  /** @param {Summary} game */
  async function join({ id }) {
    await backend.joinGame(id).catch((error) => {
      if (error.code !== "seat-taken") throw error;
      complain(error);
    });
    await navigate(`/game/${id}`);
  }

  /** @param {Summary} game */
  function entry(game) {
    if (game.you.length) return gameEntry(catalogue, game, { open: t("club.resume") });
    if (game.status !== "waiting") return gameEntry(catalogue, game, { open: t("club.watch") });
    return gameEntry(catalogue, game, { open: t("common.join"), press: () => join(game) });
  }

  /**
   * @param {HTMLElement} place
   * @param {Summary[]} games
   * @param {string} none
   */
  function draw(place, games, none) {
    const list = h("ul", { class: "stack" }, games.map(entry));
    fill(place, games.length ? list : h("p", { class: "empty" }, none));
  }

  async function load() {
    const { challenges, games } = await backend.lobby();
    draw(open, challenges, t("club.noChallenges"));
    draw(running, games, t("club.noRunning"));
  }

  function challenge() {
    remember("choices", { ...lastChoices(catalogue), opponent: "online", listed: true });
    return navigate("/");
  }

  await load();
  signal.throwIfAborted();
  // A round that fails leaves the lists as they are, and the next one tries again.
  const timer = setInterval(() => document.hidden || load().catch(() => {}), EVERY);
  signal.addEventListener("abort", () => clearInterval(timer));
  const heading = h(
    "div",
    { class: "row" },
    h("h1", { class: "grow" }, t("common.nav.lobby")),
    linkButton("/leaderboard", t("common.nav.leaderboard")),
    button(t("club.challenge"), challenge, { class: "button primary" }),
  );
  const lists = [h("h2", {}, t("club.challenges")), open, h("h2", {}, t("club.running")), running];
  return h("div", { class: "page narrow" }, heading, h("div", { class: "stack lobby" }, lists));
}
