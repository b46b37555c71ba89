// The page with `dictemb serve` as its back end.

import { start } from "../page.js";
import { ask } from "./api.js";
import { reviewView } from "./review.js";

start({ ask, slow: true, glosses: true, views: { review: reviewView } });
