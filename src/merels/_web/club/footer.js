/** The foot of every page of a server: the club's name, its notices, and the host's way in. */

import * as backend from "../api/backend.js";
import { pageLink } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const footer = h("footer", { class: "club-footer" });
/** @type {Promise<import("../api/schema.js").ClubView> | undefined} */
let asked;

/** @param {import("../api/schema.js").ClubView} [changed] */
export async function drawFooter(changed) {
  asked = changed ? Promise.resolve(changed) : (asked ?? backend.club());
  const { name, legal, privacy } = await asked;
  fill(
    footer,
    name && h("bdi", {}, name),
    legal && pageLink("/club", t("common.legal")),
    privacy && pageLink("/club", t("common.privacy")),
  );
  if (name || legal || privacy) document.body.append(footer);
  else footer.remove();
}
