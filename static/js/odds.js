// Starts the odds page, which needs only htmx and what every page has.

import "./page.js";
