/** Handing on a whole game: a link that holds it, and the code that embeds it in a page. */

import { fileUrl, SERVERLESS, urlOf } from "../core/addresses.js";
import { button, copyRow, sendLink, showDialog } from "../core/controls.js";
import { h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { pack } from "./packing.js";

await loadAreas(["share"]);

/**
 * @param {string} label
 * @param {string} value
 */
export const copyable = (label, value) =>
  h("div", {}, h("p", { class: "label" }, label), copyRow(value, { label, look: "button" }));

/**
 * @param {import("../study/tree.js").Sheet} game with its variant, rules and start
 * @param {HTMLElement[]} [more] other ways to hand it on
 */
export async function shareGame(game, more) {
  const packed = await pack(game);
  // What follows a "#" is sent to no host, so a game of any length fits and shows in no log.
  const url = `${urlOf("/")}#/shared/${packed}`;
  const source = `${fileUrl("../embed.html")}#${packed}`;
  const frame = `<iframe src="${source}" title="Merels" width="640" height="480" style="max-width:100%;border:0" loading="lazy"></iframe>`;
  // A server lets no other site frame its pages.
  const body = [copyable(t("share.link"), url), SERVERLESS && copyable(t("share.embed"), frame), more ?? []];
  const sender = "share" in navigator && button(t("share.send"), () => sendLink(url), { class: "button primary" });
  showDialog(t("share.title"), body, t("common.dismiss"), sender);
}
