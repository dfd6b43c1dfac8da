/** /t/CODE/screen: the code, the live boards and the standings, on one screen for a room. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { COLOURS } from "../board/notation.js";
import { invitation } from "../club/invitation.js";
import { chip, qrPicture } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { variantOf } from "../core/variants.js";
import { isolated, resultName } from "../core/words.js";
import { gamesOf } from "../tournament/pairings.js";
import { watchWhole } from "../tournament/watch.js";
import { pointsText, resultText, stageName, tournamentName } from "../tournament/words.js";

/** @import { LinkView as Link, SummaryView as Summary, TournamentView as Tournament } from "../api/schema.js" */

const EVERY = 1000;
const MOST_BOARDS = 20;
const [ROWS, PAGE_SECONDS] = [20, 8];

/**
 * Lines in one column, or more if they must. Too many are shown a page at a time, in turn.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} lines
 * @param {number} most columns
 */
function fit(list, lines, most) {
  const pages = Math.ceil(lines.length / (most * ROWS)) || 1;
  const each = Math.ceil(lines.length / pages);
  const page = Math.floor(Date.now() / 1000 / PAGE_SECONDS) % pages;
  const columns = Math.ceil(each / ROWS) || 1;
  assign(list, { "--rows": Math.ceil(each / columns) || 1, "--columns": columns });
  fill(list, lines.slice(page * each, (page + 1) * each));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  let tournament = await backend.getTournament(decodeURIComponent(params.id));
  const { id, code } = tournament;
  const variant = variantOf(catalogue, tournament);
  setTitle(tournamentName(tournament));
  const stage = h("span", { class: "tag live" });
  const [table, seating] = [h("ol", { class: "fitted" }), h("ol", { class: "fitted" })];
  const boards = h("ul", { class: "boards" });
  const lastRound = () => (tournament.league ? [] : (tournament.rounds.at(-1)?.pairings ?? []));

  /** @param {Link} link */
  const way = ({ url, qr }) => [
    qrPicture(qr),
    h("div", {}, h("strong", { class: "code" }, code), h("p", {}, url.replace(/^\w+:\/\//, ""))),
  ];
  const invite = await invitation(() => backend.tournamentInvitation(id), way);

  /** @param {Summary} game */
  function board({ id, players, position, result, turn }) {
    const before = lastRound().find(({ games }) => games[1] === id)?.results[0];
    const [white, black] = COLOURS.map((colour, at) =>
      h(
        "p",
        { class: !result && turn === colour && "turn" },
        chip(colour),
        h("bdi", { class: "grow" }, players[colour]?.nickname),
        // Their points from the first game, in which each had the other colour.
        before && h("strong", {}, resultText(before).split("–")[1 - at]),
      ),
    );
    const verdict = result && h("strong", {}, resultName(result));
    const picture = h("div", {}, thumbnail(variant, position), verdict);
    return h("li", { class: result && "ended" }, black, picture, white);
  }

  async function drawBoards() {
    const { games } = await backend.tournamentBoards(id);
    // In a large round, a finished game gives its place to one that is still running.
    if (games.length > MOST_BOARDS) games.sort((a, b) => Number(!!a.result) - Number(!!b.result));
    const shown = games.slice(0, MOST_BOARDS);
    const rows = Math.max(1, Math.round(Math.sqrt(shown.length / 1.5)));
    assign(boards, { "--rows": rows, "--columns": Math.max(2, Math.ceil(shown.length / rows)) });
    fill(boards, shown.map(board));
  }

  /** @param {Tournament["rounds"][number]["pairings"][number]} pairing @param {number} index */
  function seat(pairing, index) {
    const game = gamesOf(pairing).at(-1);
    if (!game) return h("li", { class: "muted" }, t("tournament.bye", { name: isolated(pairing.white) }));
    return h(
      "li",
      {},
      h("span", { class: "muted" }, index + 1),
      [chip("white"), h("bdi", {}, game.white), h("strong", {}, resultText(game.result))],
      [chip("black"), h("bdi", {}, game.black)],
    );
  }

  function draw(latest = tournament) {
    const { status, rounds, standings } = (tournament = latest);
    const round = status === "over" ? [] : lastRound();
    const real = round.some((pairing) => pairing.on_board);
    page.dataset.shows = real ? "seating" : round.length ? "boards" : status === "entering" ? "code" : "table";
    page.dataset.status = status;
    fill(stage, stageName(tournament));
    const lines = standings.map(({ place, nickname, points }, index) =>
      h(
        "li",
        {},
        h("span", { class: "muted" }, rounds.length ? place : index + 1),
        h("bdi", {}, nickname),
        rounds.length > 0 && h("strong", {}, pointsText(points)),
      ),
    );
    fit(table, lines.length ? lines : [h("li", { class: "muted" }, t("tournament.nobody"))], 2);
    fit(seating, real ? round.map(seat) : [], 1);
  }

  const page = h(
    "div",
    { class: "page projector" },
    h("header", { class: "row" }, h("h1", {}, h("bdi", {}, tournamentName(tournament))), stage),
    h("section", { class: "card join" }, invite),
    h("div", { class: "live-boards" }, boards),
    h("section", { class: "card seating" }, seating),
    h("section", { class: "card standings", "aria-label": t("tournament.standings") }, table),
  );
  draw();
  await drawBoards();
  signal.throwIfAborted();
  watchWhole(tournament, draw, refresh, signal);
  // A look that fails leaves the boards as they are, and the next one tries again.
  const timer = setInterval(() => document.hidden || (draw(), drawBoards().catch(() => {})), EVERY);
  signal.addEventListener("abort", () => clearInterval(timer));
  return page;
}
