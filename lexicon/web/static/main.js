import { showBuild } from "./build.js";
import { showConverter } from "./convert.js";
import { showLookup } from "./lookup.js";

const path = location.pathname;
document.querySelector(`section[data-path="${path}"]`).hidden = false;
document.querySelector(`nav a[href="${path}"]`).setAttribute("aria-current", "page");
({ "/": showLookup, "/convert": showConverter, "/build": showBuild })[path]();
