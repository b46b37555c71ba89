// A plain page is whole without this. It adds the reader's language, small players and the keys.

import { offerKeys } from "./keys.js";
import { addPlayers } from "./sounds.js";
import { offerLanguages } from "./wording.js";

offerLanguages();
offerKeys();
addPlayers(document);
document.body.setAttribute("aria-busy", "false");
