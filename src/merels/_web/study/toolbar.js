/** The ways out of the analysis board: another position, a game, its review, and Share. */

import * as backend from "../api/backend.js";
import { parsePosition } from "../board/notation.js";
import { hereWith, urlOf } from "../core/addresses.js";
import { button, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { navigate } from "../core/router.js";
import { save } from "../files/download.js";
import { copyable, shareGame } from "../share/dialog.js";
import { playFrom, queryOf } from "./address.js";
import { writeSheet } from "./tree.js";

/** @import { Branch } from "./tree.js" */

/** Servers and proxies refuse a much longer address. */
const LONGEST_QUERY = 4000;

/**
 * @param {import("../api/schema.js").CatalogueView} catalogue
 * @param {import("./lineBoard.js").LineBoard} lineBoard
 * @param {() => Branch} current
 * @param {string} key that of the notes, to which a review leads back
 */
export function toolbar(catalogue, lineBoard, current, key) {
  const { variant, start } = lineBoard;
  const here = async () => ({ ...start, position: await lineBoard.positionAfter(current().moves) });

  async function share() {
    const shown = await here();
    const whole = queryOf(variant, start, current().moves);
    const query = whole.length > LONGEST_QUERY ? queryOf(variant, shown) : whole;
    const files = [
      button([icon("download"), "PGN"], file, { title: t("study.file") }),
      button([icon("picture"), "SVG"], picture, { title: t("study.picture") }),
    ];
    await shareGame(writeSheet(current().step(-Infinity)), [
      copyable(t("study.linkTitle"), urlOf(`/analysis?${query}`)),
      copyable(t("study.position"), shown.position),
      h("div", { class: "row files" }, files),
    ]);
  }

  async function picture() {
    const line = { ...start, moves: current().moves };
    const { svg } = await backend.picture(line, lineBoard.board.flipped);
    save(`merels-${variant.name}.svg`, svg, "image/svg+xml");
  }

  async function file() {
    const { pgn } = await backend.writeRecord(writeSheet(current().step(-Infinity)));
    save(`merels-${variant.name}.pgn`, pgn);
  }

  function review() {
    const { moves } = current().step(Infinity);
    if (!moves.length) return toast(t("study.noMoves"));
    return navigate(`/review?${queryOf(variant, start, moves)}&notes=${key}`);
  }

  const playOn = () => here().then((from) => playFrom(catalogue, from, parsePosition(from.position).turn));
  const back = () => new URLSearchParams({ back: hereWith({ ply: null }) });
  const setUp = async () => navigate(`/analysis/setup?${queryOf(variant, await here())}&${back()}`);
  /** @type {[Element, string, string, () => unknown][]} */
  const tools = [
    [icon("edit"), t("study.tool.setup"), t("study.setup"), setUp],
    [icon("upload"), t("study.tool.open"), t("study.open"), () => navigate("/import?as=study")],
    [icon("play"), t("common.nav.play"), t("study.playFrom"), playOn],
    [icon("review"), t("study.tool.review"), t("study.review"), review],
    [icon("link"), t("share.short"), t("share.title"), share],
  ];
  return h(
    "div",
    { class: "pane toolbar" },
    tools.map(([drawn, label, title, action]) =>
      button([drawn, label], action, { class: "icon-button", title }),
    ),
  );
}
