/** Sending a game by link to the friend whose turn it is. */

import * as backend from "../api/backend.js";
import { urlOf } from "../core/addresses.js";
import { button, closeDialogs, copyRow, qrPicture, sendLink, showDialog } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {string} url */
function showWays(url) {
  const picture = h("div", { class: "stack" }, button(t("game.link.qr"), drawCode));

  async function drawCode() {
    // The site has to fetch its encoder first.
    fill(picture, h("progress", { "aria-label": t("game.link.qr") }));
    const { qr } = await backend.qrCode(url).finally(() => fill(picture));
    fill(picture, qrPicture(qr));
  }

  showDialog(t("game.link.send"), [copyRow(url, { onCopied: closeDialogs }), picture], t("common.dismiss"));
}

/** @param {import("../game/view.js").GameView} view */
export function extend(view) {
  function prompts() {
    const { link, rematch } = view.game;
    if (!link || rematch || view.holdsMove) return null;
    // What follows a "#" is sent to no host, so the game shows in no log.
    const url = `${urlOf("/")}#/link/${link}`;
    const sheet = "share" in navigator;
    const look = { class: "button primary leading", "data-key": "send", "data-send-link": url, value: url };
    return [
      button(t("game.link.send"), () => (sheet ? sendLink(url) : showWays(url)), look),
      sheet && button(t("game.link.ways"), () => showWays(url)),
    ];
  }
  return { prompts };
}
