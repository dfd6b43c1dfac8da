/** /games: the visitor's own games, to resume, replay, review or delete. */

import * as backend from "../api/backend.js";
import { forgetChallenge } from "../club/challenges.js";
import { COLOURS } from "../board/notation.js";
import { gameEntry } from "../club/entry.js";
import { gameFilters } from "../club/filters.js";
import { isYourTurn } from "../club/turns.js";
import { hereWith } from "../core/addresses.js";
import { button, complain, confirm, dropdown, guarded, iconButton, linkButton, pageLink } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { dateOnly, dateTime, t } from "../core/i18n.js";
import { replaceAddress } from "../core/router.js";
import { daysOf, playerName, resultName, timeLeft } from "../core/words.js";
import { headerTools } from "../files/buttons.js";
import { reviewWhileIdle } from "../progress/background.js";

/** @import { SummaryView as Summary } from "../api/schema.js" */

const PAGE = 20;

/** @param {Summary} game */
function standing(game) {
  const { result, status, you, mine, clock, turn } = game;
  if (isYourTurn(game)) {
    const left = clock && daysOf(clock) ? ` · ${timeLeft(clock[turn])}` : "";
    return h("span", { class: "tag your-turn" }, t("common.yourTurn") + left);
  }
  const side = you.length === 1 ? you[0] : mine;
  if (!result && game.by_link) return h("span", { class: "tag live" }, t("common.waiting"));
  if (!result) return h("span", { class: "tag live" }, t(`club.status.${status}`));
  if (!result.winner || !side) return h("span", { class: "tag" }, resultName(result));
  const won = result.winner === side;
  return h("span", { class: `tag ${won ? "good" : "bad"}` }, t(won ? "club.won" : "club.lost"));
}

/**
 * Where the visitor holds both seats, the choice of which side was their own.
 * @param {Summary} game
 * @param {(marked: Summary) => void} onMarked
 */
function sideChoice(game, onMarked) {
  const sides = COLOURS.map((colour) => [colour, t("club.played", { name: playerName(game, colour) })]);
  const select = dropdown({ class: "side", "aria-label": t("club.side") }, [["", t("club.notMine")], ...sides], game.mine);
  const mark = async () => {
    try {
      game = await backend.markSide(game.id, COLOURS.find((one) => one === select.value) ?? null);
      onMarked(game);
    } finally {
      select.value = game.mine ?? "";
    }
  };
  return assign(select, { onchange: guarded(mark) });
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { catalogue, query, setTitle, signal } = visit;
  setTitle(t("common.nav.games"));
  const title = h("h1", { tabindex: -1, class: "grow" }, t("common.nav.games"));
  const entries = h("ul", { class: "stack" });
  const start = linkButton("/", t("common.newGame"), true);
  const whyNone = h("p");
  const none = h("div", { class: "empty" }, whyNone, start);
  const older = button(t("club.older"), showOlder);
  const filters = gameFilters(visit, () => load(0).catch(complain));
  let asked = 0;

  /** @param {Summary} game */
  function entry(game) {
    const remove = async () => {
      const question = { title: t("club.deleteGameAsk"), body: t("club.deleteGameHow"), yes: t("club.delete") };
      if (!(await confirm({ ...question, danger: true }))) return;
      await backend.deleteGame(game.id);
      forgetChallenge(game.id);
      item.remove();
      title.focus({ preventScroll: true });
      none.hidden = entries.childElementCount > 0 || !older.hidden;
    };
    const running = game.online && !game.by_link && game.status === "playing";
    const over = game.result && game.plies > 0;
    const tag = h("span", {}, standing(game));
    const review = { class: "button open", "aria-describedby": `game-${game.id}` };
    const item = gameEntry(catalogue, game, {
      tag,
      when: game.date ? dateOnly(game.date) : dateTime(game.updated),
      open: t(game.result ? "club.replay" : "club.resume"),
      below: over && game.you.length === 2 && sideChoice(game, (now) => fill(tag, standing(now))),
      more: [
        over && pageLink(`/review/${game.id}`, t("club.review"), review),
        !running && iconButton("trash", t("club.delete"), remove),
      ],
    });
    return item;
  }

  /** @param {number} offset */
  async function load(offset) {
    const [turn, chosen] = [++asked, filters.chosen()];
    const { games, more } = await backend.listGames(PAGE, offset, chosen);
    if (turn !== asked) return;
    if (!offset) fill(entries);
    entries.append(...games.map(entry));
    const narrowed = Object.values(chosen).some(Boolean);
    older.hidden = !more;
    none.hidden = entries.childElementCount > 0;
    filters.element.hidden = !none.hidden && !narrowed;
    fill(whyNone, t(narrowed ? "club.noMatch" : "club.noGames"));
  }

  /** The address keeps how much of the list is shown, so that Back finds its place again. */
  async function showOlder() {
    await load(entries.childElementCount);
    const pages = Math.ceil(entries.childElementCount / PAGE);
    if (!signal.aborted) replaceAddress(hereWith({ pages: `${pages}` }));
  }

  await load(0);
  for (let page = 1; page < Number(query.get("pages")) && !older.hidden; page++) {
    await load(entries.childElementCount);
  }
  if (entries.childElementCount) reviewWhileIdle(signal);
  const heading = h("div", { class: "row" }, title, headerTools());
  return h("div", { class: "page narrow" }, heading, filters.element, none, entries, older);
}
