/** /shared/GAME: the game that a link holds, with its comments. Nothing is stored by looking. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { button } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { unpack } from "../share/packing.js";
import { replay } from "../share/replay.js";
import { lineKey } from "../study/notes.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  const link = await unpack(params.game);
  const { game } = link;

  /** Notes that were made on this game before are opened as they are. */
  async function analyse() {
    const key = lineKey(JSON.stringify(game));
    if (!(await backend.getNotes(key)).record) await backend.editNotes(key, game, game);
    await navigate(`/analysis?notes=${key}`);
  }

  async function keep() {
    const { problems } = await backend.importRecords(JSON.stringify(game));
    if (problems.length) throw ApiError.from(problems[0]);
    await navigate("/games");
  }

  const ways = [
    button(t("common.nav.analysis"), analyse, { class: "button primary" }),
    button(t("share.keep"), keep),
  ];
  const { element, title } = replay(link, catalogue, signal, ways);
  setTitle(title);
  return element;
}
