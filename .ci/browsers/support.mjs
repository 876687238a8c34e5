// Asks MDN's compatibility data whether the oldest browsers that we support have a feature.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { chrome: 90, chrome_android: 90, safari: 15, safari_ios: 15 };

const number = (version) => Number.parseFloat(String(version).replace("≤", ""));

function covers(statement, version) {
  const { version_added: added, version_removed: removed, prefix, alternative_name: otherName, flags } = statement;
  return !prefix && !otherName && !flags && number(added) <= version && !(number(removed) <= version);
}

/** Names the oldest browsers that lack the feature at a path such as "css.selectors.has". An unknown path has none. */
export function lacking(path) {
  const support = path.split(".").reduce((within, step) => within?.[step], data)?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser]].flat().some((statement) => covers(statement, version)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/** Lists the features directly within one, as pairs of a name and its data. */
export const within = (feature) => Object.entries(feature ?? {}).filter(([name]) => name !== "__compat");
