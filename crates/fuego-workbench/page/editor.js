// The editor's screen: the map in the centre, and the verdict and the panels beside it.

import { address, post } from "./api.js";
import { button, dialog, h, show } from "./dom.js";
import { DrawingBoard } from "./map/drawing-board.js";
import { exportMap } from "./map/export.js";
import { forcesPanel } from "./panels/forces.js";
import { Questions } from "./panels/questions.js";
import { rulesPanel } from "./panels/rules.js";
import { termsPanel } from "./panels/terms.js";
import { terrainPanel } from "./panels/terrain.js";
import { textPanel } from "./panels/text.js";
import { invite } from "./play/invitation.js";
import { Saving } from "./saving.js";
import { Verdict } from "./verdict.js";

/** @import { Problem, Scenario } from "./scenario.js" */

const WIDE_TABS = ["Forces", "Text"];

/** @param {Scenario} scenario */
async function showSheet(scenario) {
  await scenario.settle();
  const src = address(`results/${await post("sheet", scenario.current)}/sheet.html`), frame = h("iframe", { src, title: "The scenario sheet" });
  const actions = h("div.row", {}, button("Print", () => frame.contentWindow?.print(), { className: "primary" }), h("a", { href: src, download: `${scenario.stem}-sheet.html` }, "Download"));
  await dialog("Scenario sheet", [actions, frame], [], "page");
}

/** @param {Saving} saving */
function bar(saving) {
  const { scenario, isUnsaved, opened } = saving, isBattle = scenario.keys?.kind === "battle", cannotRun = !scenario.reading.loads;
  const state = isUnsaved ? "not saved" : opened.is_built_in ? "built in" : "saved";
  return [
    h("a.home", { href: "#" }, "Fuego"),
    h("h1.grow", {}, typeof scenario.keys?.name === "string" ? scenario.keys.name : scenario.stem, h("span.aside", { id: "saved" }, `${scenario.name} · ${state}`)),
    button("Undo", () => scenario.undo(), { disabled: !scenario.past.length, title: "Ctrl+Z" }),
    button("Redo", () => scenario.redo(), { disabled: !scenario.future.length, title: "Ctrl+Y" }),
    button("Save", () => saving.save(), { className: isUnsaved ? "primary" : "", title: "Ctrl+S" }),
    button("Save as", () => saving.saveAs()),
    button("Export map", () => exportMap(scenario), { disabled: !scenario.reading.map }),
    button("Sheet", () => showSheet(scenario), { disabled: cannotRun, title: "A page to print for the club" }),
    button("Play", () => invite(scenario), { disabled: cannotRun || !isBattle, title: "Against the program, or a friend" }),
  ];
}

/** @param {Saving} saving @param {KeyboardEvent} event */
function shortcut(saving, event) {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
  const { scenario } = saving, key = event.key.toLowerCase(), field = event.target instanceof HTMLInputElement && event.target.type === "text" ? event.target : null;
  // A field that is half typed has its own undo, and is taken in before a save.
  if (key === "s") field?.dispatchEvent(new Event("change"));
  else if (field || !["y", "z"].includes(key)) return;
  event.preventDefault();
  return key === "s" ? saving.save() : key === "y" || event.shiftKey ? scenario.redo() : scenario.undo();
}

/** @param {string} name @param {AbortSignal} signal @returns {Promise<import("./main.js").Screen>} */
export async function openEditor(name, signal) {
  const saving = await Saving.open(name, signal), { scenario } = saving;
  const [header, warning, tabs, panel, problems] = [h("header.bar"), h("div.warning", { role: "alert" }), h("div.tabs", { role: "tablist" }), h("div.panel", { role: "tabpanel" }), h("ul.problems", { "aria-label": "Problems" })];
  const board = new DrawingBoard(scenario, saving.opened.picture, signal), verdict = new Verdict(scenario, signal), questions = new Questions(scenario, verdict, refresh, signal);
  const panels = /** @type {Record<string, () => import("./dom.js").Child>} */ ({
    Terrain: () => terrainPanel(board), Forces: () => forcesPanel(scenario), Terms: () => termsPanel(scenario),
    Rules: () => rulesPanel(scenario, refresh), Questions: () => questions.panel(), Text: () => textPanel(scenario),
  });
  const element = h("div.editor", {}, header, warning, h("main", {}, board.element, problems), h("aside", {}, verdict.element, tabs, panel));
  let tab = !scenario.keys ? "Text" : scenario.keys.kind === "battle" ? "Terrain" : "Forces";

  /** @param {string} wanted */
  function showTab(wanted) {
    if (wanted !== tab) panel.replaceChildren();
    panel.scrollTop = 0;
    tab = wanted;
    refresh();
  }

  /** @param {Problem} problem */
  function goTo({ start = 0, words = "", list }) {
    showTab(list ? "Forces" : "Text");
    const box = panel.querySelectorAll("textarea")[list ? scenario.sides.indexOf(list.side) * 2 : 0];
    if (!list) box?.setSelectionRange(start, start + words.length);
    box?.focus();
    panel.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  function nextTab(event) {
    const names = Object.keys(panels), step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    showTab(names[(names.indexOf(tab) + step) % names.length]);
    tabs.querySelectorAll("button")[names.indexOf(tab)].focus();
  }

  function refreshBar() {
    show(header, bar(saving));
    show(warning, saving.warning());
  }

  function refresh() {
    refreshBar();
    Object.assign(element.dataset, { wide: WIDE_TABS.includes(tab), busy: !scenario.isRead });
    show(tabs, Object.keys(panels).map((each) => button(each, () => showTab(each), { role: "tab", "aria-selected": each === tab, tabIndex: each === tab ? 0 : -1, onkeydown: nextTab })));
    show(problems, scenario.reading.problems.map((problem) => h(problem.is_error ? "li.error" : "li", {},
      button([h("b", {}, problem.is_error ? "Error" : "Warning", problem.line && `, line ${problem.line}`, ": "), problem.text], () => goTo(problem)))));
    // A form must not go back to an older value while an edit is on its way.
    if (tab !== "Text" && !scenario.isSettled && panel.hasChildNodes()) return;
    show(panel, scenario.keys || tab === "Text" ? panels[tab]() : h("p", {}, "The text has a fault that stops it from being read. Mend it under Text, or undo."));
  }

  ["edit", "text", "read"].forEach((type) => scenario.on(type, refresh, signal));
  board.addEventListener("change", refresh);
  board.addEventListener("select", () => showTab("Terrain"));
  saving.addEventListener("change", refreshBar, { signal });
  addEventListener("keydown", (event) => shortcut(saving, event), { signal });
  refresh();
  return { element, title: scenario.stem, unsaved: () => (saving.isUnsaved ? new File([scenario.text], `${scenario.stem}.toml`) : null) };
}
