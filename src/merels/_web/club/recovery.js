/** A recovery code to print or save, and the offer of one. */

import * as backend from "../api/backend.js";
import { here, urlOf } from "../core/addresses.js";
import { button, iconButton, linkButton } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { recall, remember } from "../core/prefs.js";
import { save } from "../files/download.js";

/** Where a player has a moment to spare. */
const BETWEEN_GAMES = /^\/(games|lobby|tournaments)?$/;
const offer = h("div", { class: "page narrow recovery-offer", hidden: true });

/**
 * @param {string} code
 * @param {string} nickname
 */
export function recoverySheet(code, nickname) {
  const title = ["Merels", t("recovery.title"), nickname].filter(Boolean).join(" · ");
  const use = t("recovery.use", { address: urlOf("/transfer") });
  const text = [title, code, use].join("\n\n");
  const keep = () => save("merels-recovery.txt", `${text}\n`, "text/plain");
  const printed = [h("strong", {}, title), h("p", { class: "secret" }, code), h("p", {}, use)];
  return [
    h("div", { class: "stack recovery-sheet" }, printed),
    h(
      "div",
      { class: "row" },
      button([icon("download"), t("common.save")], keep, { class: "button primary" }),
      button(t("recovery.print"), () => print()),
    ),
  ];
}

/** At the foot of the screen, once the visitor has something to lose and until they answer. */
export async function offerRecovery() {
  offer.hidden = true;
  const wanted = () => BETWEEN_GAMES.test(here().path) && !recall("recoveryDeclined", false);
  if (!wanted()) return;
  await backend.identify();
  if ((await backend.me()).recovery !== "due") return;
  await loadAreas(["recovery"]);
  const decline = () => {
    remember("recoveryDeclined", true);
    offer.hidden = true;
  };
  const card = h(
    "aside",
    { class: "card row", "aria-label": t("recovery.title") },
    h("p", { class: "grow" }, t("recovery.offer")),
    linkButton("/profile", t("recovery.title")),
    iconButton("close", t("common.dismiss"), decline),
  );
  document.getElementById("main")?.after(fill(offer, card));
  offer.hidden = !wanted();
}
