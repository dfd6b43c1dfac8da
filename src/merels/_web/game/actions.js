/** The tool bar: what a player can do besides moving. */

import * as backend from "../api/backend.js";
import { opponent } from "../board/notation.js";
import { askNickname, button, confirm } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { colourName, resultName } from "../core/words.js";
import { mayMove } from "./status.js";

/** @import { GameView } from "./view.js" */

/**
 * A button of the tool bar. One that is off keeps the focus, which a disabled one would drop.
 * @param {import("../core/icons.js").IconName} name
 * @param {string} label
 * @param {boolean} enabled
 * @param {() => unknown} action
 */
export function tool(name, label, enabled, action) {
  const attributes = {
    class: "icon-button tool",
    "data-key": name,
    "data-once": true,
    "aria-disabled": `${!enabled}`,
  };
  return button([icon(name), label], () => enabled && action(), attributes);
}

/**
 * The colour that the question names resigns, even if a clock passes the turn meanwhile.
 * @param {GameView} view
 */
async function resign(view) {
  const { colour } = view;
  const title = t("game.resignAsk", { colour: colourName(colour) });
  if (await confirm({ title, yes: t("game.resign"), danger: true })) view.act("resign", { colour });
}

/**
 * On one screen nobody else is asked, so the players are.
 * @param {GameView} view
 */
async function draw(view) {
  const question = { title: t("game.drawAsk"), yes: t("game.draw") };
  if (view.game.you.length === 1 || (await confirm(question))) view.act("draw");
}

/** @param {GameView} view */
async function takeBack(view) {
  if (view.board.entry.spot) return view.board.cancel();
  const { seq, result, takeback, you } = view.game;
  const colour = you.length === 2 ? opponent(view.colour) : view.colour;
  if (result) {
    const how = takeback ? t("game.reopenMoves", { count: takeback }) : t("game.reopenHow");
    const title = t("game.reopenAsk", { result: resultName(result) });
    const question = { title, body: how, yes: t("game.takeback"), danger: true };
    if (!(await confirm(question))) return;
  }
  view.act("takeback", { colour, seq });
}

/** @param {GameView} view */
async function rename({ game, connection }) {
  const nickname = await askNickname(t("common.nickname"), game.players[game.you[0]]?.nickname);
  if (nickname === null) return;
  await backend.changeMe({ nickname });
  connection.reopen();
}

/** @param {GameView} view */
async function nameFriend({ game }) {
  const nickname = await askNickname(t("game.link.nameAsk"), game.players[opponent(game.you[0])]?.nickname);
  if (nickname !== null) await backend.nameFriend(game.id, nickname);
}

/** @param {GameView} view */
export function tools(view) {
  const { game } = view;
  if (!game.you.length || game.status === "waiting") return [];
  const on = !game.result;
  const free = on && !game.offer;
  const halfMade = view.board.entry.spot !== null && !view.board.entry.complete;
  const undoable = game.takeback !== null && (!game.online || free) && !view.holdsMove;
  const local = [
    tool("hint", t("game.hint"), mayMove(game), () => view.hint()),
    game.paused
      ? tool("play", t("game.resume"), on, () => view.act("resume"))
      : tool("pause", t("game.pause"), on, () => view.pause()),
  ];
  local[1].dataset.key = "pause";
  const naming = game.by_link
    ? tool("person", t("common.friend"), true, () => nameFriend(view))
    : tool("person", t("common.nickname"), true, () => rename(view));
  const named = game.tournament ? [] : [naming];
  return [
    tool("undo", t("game.takeback"), halfMade || undoable, () => takeBack(view)),
    ...(game.online ? named : local),
    tool("draw", t("game.draw"), free, () => draw(view)),
    game.online && !game.tournament && !game.by_link && on && game.frames.length < 3
      ? tool("close", t("game.abort"), true, () => view.act("abort"))
      : tool("flag", t("game.resign"), on, () => resign(view)),
  ];
}
