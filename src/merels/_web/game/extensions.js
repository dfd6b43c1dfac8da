/** Where other areas join the game page. */

/** @import { GameView } from "./view.js" */

/**
 * @typedef {object} Extension
 * @property {() => import("../core/dom.js").Child} [prompts] buttons under the status line
 * @property {() => import("../core/dom.js").Child} [tools] links and buttons beside the game's title
 * @property {() => import("../core/dom.js").Child} [actions] buttons of the tool bar
 * @property {() => void} [update] called after every drawing
 * @property {(move: string, withdrawn: AbortSignal) => boolean | Promise<boolean>} [allow] false takes
 *   the move back unsent
 */

/**
 * Each module exports `extend(view)`, which answers with an Extension. It is called again with a
 * new view when the language changes. A module loads its own strings as it is imported.
 * @type {(() => Promise<{extend: (view: GameView) => Extension}>)[]}
 */
export const EXTENSIONS = [
  () => import("../link/onGame.js"),
  () => import("../progress/onGame.js"),
  () => import("../study/onGame.js"),
  () => import("../tables/notice.js"),
  () => import("../files/buttons.js"),
  () => import("../tournament/onGame.js"),
];
