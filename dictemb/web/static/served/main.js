// The page with `dictemb serve` as its back end.

import { start } from "../page.js";
import { ask } from "./api.js";
import { reviewView } from "./review.js";

start({ ask, slow: "The server has not answered yet.", views: { review: reviewView } });
