/** /t/CODE/screen: the code, the live boards and the standings, large enough for a room. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { COLOURS } from "../board/notation.js";
import { invitation } from "../club/invitation.js";
import { chip } from "../core/controls.js";
import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { findVariant } from "../core/variants.js";
import { resultName } from "../core/words.js";
import { standingsTable } from "../tournament/standings.js";
import { watchWhole } from "../tournament/watch.js";
import { stageName, tournamentName } from "../tournament/words.js";

/** @import { LinkView as Link, SummaryView as Summary, TournamentView as Tournament } from "../api/schema.js" */

const EVERY = 1000;
const MOST_BOARDS = 12;

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  const first = await backend.getTournament(decodeURIComponent(params.id));
  const variant = findVariant(catalogue, first.variant);
  setTitle(tournamentName(first));
  const [stage, table, boards] = [
    h("span", { class: "tag live" }),
    h("div"),
    h("ul", { class: "boards" }),
  ];

  /** @param {Link} link */
  const way = ({ url, qr }) => [
    h("img", { class: "qr", src: qr, alt: t("common.qr") }),
    h(
      "div",
      {},
      h("strong", { class: "code" }, first.code),
      h("p", {}, url.replace(/^\w+:\/\//, "")),
    ),
  ];
  const join = h(
    "section",
    { class: "card join" },
    await invitation(() => backend.tournamentInvitation(first.id), way),
  );

  /** @param {Summary} game */
  function board({ players, position, result, turn }) {
    const [white, black] = COLOURS.map((colour) =>
      h(
        "p",
        { class: !result && turn === colour && "turn" },
        chip(colour),
        h("bdi", {}, players[colour]?.nickname),
      ),
    );
    const picture = h(
      "div",
      {},
      thumbnail(variant, position),
      result && h("strong", {}, resultName(result)),
    );
    return h("li", { class: result && "ended" }, black, picture, white);
  }

  async function drawBoards() {
    const { games } = await backend.tournamentBoards(first.id);
    // In a large round, a finished game gives its place to one that is still running.
    if (games.length > MOST_BOARDS) games.sort((a, b) => Number(!!a.result) - Number(!!b.result));
    const shown = games.slice(0, MOST_BOARDS);
    boards.style.setProperty(
      "--columns",
      `${Math.max(2, Math.ceil(Math.sqrt(1.3 * shown.length)))}`,
    );
    fill(boards, shown.map(board));
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    page.dataset.status = tournament.status;
    setText(stage, stageName(tournament));
    fill(table, standingsTable({ ...tournament, you: { ...tournament.you, nickname: null } }));
  }

  const page = h(
    "div",
    { class: "page projector" },
    h("header", { class: "row" }, h("h1", {}, h("bdi", {}, tournamentName(first))), stage),
    join,
    boards,
    h("section", { class: "card standings" }, table),
  );
  draw(first);
  await drawBoards();
  signal.throwIfAborted();
  watchWhole(first, draw, refresh, signal);
  // A look that fails leaves the boards as they are, and the next one tries again.
  const timer = setInterval(() => document.hidden || drawBoards().catch(() => {}), EVERY);
  signal.addEventListener("abort", () => clearInterval(timer));
  return page;
}
