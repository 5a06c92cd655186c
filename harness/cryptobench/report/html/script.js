"use strict";
// Everything is readable without these scripts. This one starts the others.
function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

document.querySelectorAll("table").forEach(enhanceTable);
offerDownloads();
followLinks();
explainMarks();
