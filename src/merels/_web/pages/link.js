/** /link/GAME: a game that a friend has sent. The address stays, so another browser can open it. */

import * as backend from "../api/backend.js";
import * as game from "./game.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { id } = await backend.openLink(visit.params.packed);
  return game.mount({ ...visit, params: { id } });
}
