/** Sending a game by link to the friend whose turn it is. */

import * as backend from "../api/backend.js";
import { urlOf } from "../core/addresses.js";
import { button, closeDialogs, copyRow, qrPicture, sendLink, showDialog } from "../core/controls.js";
import { t } from "../core/i18n.js";

/** @param {string} url */
function showWays(url) {
  const picture = button(t("game.link.qr"), async () => picture.replaceWith(qrPicture((await backend.qrCode(url)).qr)));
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
