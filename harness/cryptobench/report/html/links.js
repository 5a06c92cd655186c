"use strict";
// The choice of a view, and links that open what they name. Each choice is an entry of the browser's history.
function followLinks() {
  const menus = new Map();

  function choose(view) {
    const gallery = view.parentNode;
    const views = [...gallery.querySelectorAll(".view")];
    views.forEach((each) => each.classList.toggle("aside", each !== view));
    if (menus.has(gallery)) menus.get(gallery).selectedIndex = views.indexOf(view);
    gallery.querySelector(".heading .link").href = `#${view.id}`;
  }

  function chosenViews() {
    return [...document.querySelectorAll(".view + .view:not(.aside)")].map((view) => view.id);
  }

  function restore() {
    const target = document.getElementById(location.hash.slice(1));
    const chosen = history.state?.views ?? chosenViews();
    for (const gallery of menus.keys()) {
      const views = [...gallery.querySelectorAll(".view")];
      choose(views.find((view) => view === target) ?? views.find((view) => chosen.includes(view.id)) ?? views[0]);
    }
    history.replaceState({ views: chosenViews() }, "");
    for (let part = target; part; part = part.parentElement) {
      if (part instanceof HTMLDetailsElement) part.open = true;
    }
    target?.dispatchEvent(new Event("reveal", { bubbles: true }));
    const missing = document.getElementById("no-such-part");
    missing.hidden = Boolean(target) || location.hash.length < 2;
    const shown = missing.hidden ? (target?.closest(".gallery") ?? target) : missing;
    shown?.scrollIntoView();
  }

  for (const gallery of document.querySelectorAll(".gallery:has(.view + .view)")) {
    const views = [...gallery.querySelectorAll(".view")];
    const menu = element("select");
    menu.setAttribute("autocomplete", "off");
    menu.setAttribute("aria-label", gallery.querySelector("h4").textContent);
    menu.append(...views.map((view) => element("option", { textContent: view.dataset.label })));
    menu.addEventListener("change", () => {
      const view = views[menu.selectedIndex];
      choose(view);
      history.pushState({ views: chosenViews() }, "", `#${view.id}`);
    });
    gallery.querySelector(".heading").append(menu);
    menus.set(gallery, menu);
    choose(views[0]);
  }
  addEventListener("popstate", restore);
  addEventListener("pageshow", restore);
}
