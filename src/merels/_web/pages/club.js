/** /club: the legal notice and the privacy text, which anybody may read. */

import * as backend from "../api/backend.js";
import { narrowPage, titledCard } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ setTitle }) {
  const { name, legal, privacy } = await backend.club();
  setTitle(name || t("common.legal"));
  /** @type {(title: string, text: string) => HTMLElement | ""} */
  const notice = (title, text) => text && titledCard(title, h("p", { class: "club-text", dir: "auto" }, text));
  return narrowPage(name || "Merels", notice(t("common.legal"), legal), notice(t("common.privacy"), privacy));
}
