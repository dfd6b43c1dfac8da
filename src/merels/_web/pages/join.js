/** /join#CODE, and in place of any other page: the door of a club that takes an invitation. */

import * as backend from "../api/backend.js";
import { here } from "../core/addresses.js";
import { guarded, narrowPage, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate, refresh } from "../core/router.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ setTitle }) {
  const { name } = await backend.club();
  const { path, fragment } = here();
  setTitle(t("common.join"));
  const field = h("input", {
    type: "text",
    class: "grow",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    value: path === "/join" ? fragment : "",
    "aria-label": t("recovery.invitation"),
    placeholder: t("recovery.invitation"),
  });
  const onsubmit = guarded(async () => {
    await backend.joinClub(field.value.replace(/.*#/, ""));
    await (path === "/join" ? navigate("/", { replace: true }) : refresh());
  });
  const card = h(
    "div",
    { class: "card stack" },
    h("p", {}, t("error.invitation-needed")),
    h("form", { class: "row", onsubmit }, field, h("button", { class: "button primary" }, t("common.join"))),
    pageLink("/transfer", t("recovery.member")),
  );
  return narrowPage(name || "Merels", card);
}
