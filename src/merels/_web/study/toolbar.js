/** The ways out of the analysis board: another position, a game, a link, a picture, a file. */

import * as backend from "../api/backend.js";
import { parsePosition } from "../board/notation.js";
import { hereWith, urlOf } from "../core/addresses.js";
import { button, confirm, copyLink, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { drawIcon, icon } from "../core/icons.js";
import { navigate } from "../core/router.js";
import { save } from "../files/download.js";
import { shareGame } from "../share/dialog.js";
import { playFrom, queryOf } from "./address.js";
import { ICONS } from "./icons.js";
import { writeSheet } from "./tree.js";

/** @import { Branch } from "./tree.js" */

/** Servers and proxies refuse a much longer address. */
const LONGEST_QUERY = 4000;

/**
 * @param {import("../api/schema.js").CatalogueView} catalogue
 * @param {import("./lineBoard.js").LineBoard} lineBoard
 * @param {() => Branch} current
 */
export function toolbar(catalogue, lineBoard, current) {
  const { variant, start } = lineBoard;
  const here = async () => ({ ...start, position: await lineBoard.positionAfter(current().moves) });

  async function link() {
    const shown = await here();
    const whole = queryOf(variant, start, current().moves);
    const query = whole.length > LONGEST_QUERY ? queryOf(variant, shown) : whole;
    const value = urlOf(`/analysis?${query}`);
    const field = h("input", {
      type: "text",
      readonly: true,
      value,
      "aria-label": t("common.link"),
    });
    const position = { type: "text", readonly: true, value: shown.position };
    const body = [field, h("input", { ...position, "aria-label": t("study.position") })];
    const asked = confirm({ title: t("study.linkTitle"), body, yes: t("common.copy") });
    field.select();
    field.form?.addEventListener("submit", async (event) => {
      // The field must be on screen while it is copied, and stays there if that fails.
      event.preventDefault();
      if (await copyLink(field)) field.closest("dialog")?.close();
    });
    await asked;
  }

  async function picture() {
    const line = { ...start, moves: current().moves };
    const { svg } = await backend.picture(line, lineBoard.board.flipped);
    save(`merels-${variant.name}.svg`, svg, "image/svg+xml");
  }

  async function file() {
    const { pgn } = await backend.writeRecords([writeSheet(current().step(-Infinity))]);
    save(`merels-${variant.name}.pgn`, pgn);
  }

  function review() {
    const { moves } = current().step(Infinity);
    if (!moves.length) return toast(t("study.noMoves"));
    return navigate(`/review?${queryOf(variant, start, moves)}`);
  }

  const share = () => shareGame(writeSheet(current().step(-Infinity)));
  const playOn = () => here().then((from) => playFrom(catalogue, from, parsePosition(from.position).turn));
  const back = () => new URLSearchParams({ back: hereWith({ ply: null }) });
  const setUp = async () => navigate(`/analysis/setup?${queryOf(variant, await here())}&${back()}`);
  /** @type {[Element, string, string, () => unknown][]} */
  const tools = [
    [drawIcon(ICONS.edit), t("study.tool.setup"), t("study.setup"), setUp],
    [drawIcon(ICONS.upload), t("study.tool.open"), t("study.open"), () => navigate("/import")],
    [icon("play"), t("common.nav.play"), t("study.playFrom"), playOn],
    [drawIcon(ICONS.review), t("study.tool.review"), t("study.review"), review],
    [icon("link"), t("common.link"), t("study.linkTitle"), link],
    [icon("people"), t("share.short"), t("share.title"), share],
    [drawIcon(ICONS.picture), "SVG", t("study.picture"), picture],
    [icon("download"), "PGN", t("study.file"), file],
  ];
  return h(
    "div",
    { class: "pane toolbar" },
    tools.map(([drawn, label, title, action]) =>
      button([drawn, label], action, { class: "icon-button", title }),
    ),
  );
}
