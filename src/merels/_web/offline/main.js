/** Starts the page in the edition without a server. The build bundles all that this imports. */

import "../main.js";
import "./status.js";
