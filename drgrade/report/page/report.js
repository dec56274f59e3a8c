"use strict";
const byId = (id) => document.getElementById(id);
const { eyes, grades, folder } = JSON.parse(byId("data").textContent);
const PAGE = 200;
const GROUPS = {
  "All": () => true,
  "Referable": (eye) => eye.grade !== null && eye.refer,
  "Not graded": (eye) => eye.grade === null,
  "A view unusable": (eye) => eye.status === "partial",
  "Not referable": (eye) => !eye.refer,
};
let group = "All", listed = [], chosen = null;

// Children that are strings become text nodes, so a file's name can never become markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const percent = (share) => share === null ? "" : share > 0.995 ? ">99%" : share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
const gradeOf = (eye) => eye.grade !== null ? `${eye.grade} ${grades[eye.grade]}` : eye.status === "error" ? "Unreadable" : "Ungradable";

function badge(eye) {
  const [kind, text] = eye.grade === null ? ["unknown", "Retake or refer"]
    : eye.grade >= 3 ? ["urgent", "Refer urgently"]
    : eye.refer ? ["refer", "Refer"]
    : eye.status === "partial" ? ["unknown", "Retake a view"] : ["routine", "Routine"];
  return make("span", { className: `badge ${kind}` }, text);
}

function addRows(count) {
  const start = byId("rows").children.length;
  for (const eye of listed.slice(start, start + count)) {
    eye.row = make("tr", { tabIndex: 0, onclick: () => choose(eye), onfocus: () => choose(eye) },
      make("td", {}, eye.case), make("td", {}, eye.eye), make("td", {}, badge(eye)), make("td", {}, gradeOf(eye)),
      make("td", { className: "number" }, percent(eye.p_referable)), make("td", { className: "note" }, eye.reason));
    byId("rows").append(eye.row);
  }
  byId("more").hidden = byId("rows").children.length === listed.length;
}

function filter() {
  const words = byId("search").value.toLowerCase(), grade = byId("grade").value;
  listed = eyes.filter((eye) => GROUPS[group](eye) && (grade === "" || eye.grade === Number(grade))
    && [eye.case, ...eye.views.map((view) => view.file)].some((text) => text.toLowerCase().includes(words)));
  for (const button of byId("groups").children) button.ariaPressed = button.name === group;
  byId("shown").textContent = `${listed.length} of ${eyes.length} eyes, the most urgent first`;
  byId("rows").replaceChildren();
  addRows(PAGE);
  choose(listed[0]);
}

function figure(view, several) {
  const address = (kind) => `${folder}/${view[kind]}`;
  const layers = ["photograph", "heat", "lesions"].filter((kind) => view[kind])
    .map((kind) => make("img", { src: address(kind), className: kind, alt: kind }));
  const notes = [view.file, view.reason, several && view.decisive ? "gave the grade" : ""].filter(Boolean);
  return make("figure", {},
    view.photograph ? make("a", { className: "stack", href: address("photograph"), target: "_blank" }, ...layers) : "",
    make("figcaption", {}, notes.join(" · ")));
}

function choose(eye) {
  if (chosen) chosen.row.ariaSelected = false;
  chosen = eye;
  byId("detail").hidden = !eye;
  if (!eye) return;
  eye.row.ariaSelected = true;
  byId("case").textContent = eye.case;
  const side = eye.eye === "unknown" ? "side unknown" : `${eye.eye} eye`;
  const risk = eye.grade === null ? "" : ` · probability referable ${percent(eye.p_referable)}`;
  byId("verdict").replaceChildren(badge(eye), ` ${gradeOf(eye)} · ${side}${risk}`);
  byId("reason").textContent = eye.reason;
  byId("probabilities").replaceChildren(...(eye.probabilities ?? []).map((value, grade) =>
    make("label", {}, `${grades[grade]} ${percent(value)}`, make("meter", { value }))));
  byId("views").replaceChildren(...eye.views.map((view) => figure(view, eye.views.length > 1)));
}

for (const [name, belongs] of Object.entries(GROUPS)) {
  const count = eyes.filter(belongs).length;
  const onclick = () => { group = name; filter(); };
  if (count || name === "Referable") byId("groups").append(make("button", { name, onclick }, `${name} ${count}`));
}
for (const layer of ["heat", "lesions"]) {
  byId(layer).onchange = () => byId("views").classList.toggle(`no-${layer}`, !byId(layer).checked);
}
byId("search").oninput = byId("grade").onchange = filter;
byId("more").onclick = () => addRows(5 * PAGE);
byId("rows").onkeydown = (event) => {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  if (!chosen.row.nextSibling) addRows(PAGE);
  (event.key === "ArrowDown" ? chosen.row.nextSibling : chosen.row.previousSibling)?.focus();
};
byId("print").onclick = () => print();
byId("print-eye").onclick = () => { document.body.classList.add("one-eye"); print(); };
onbeforeprint = () => document.body.classList.contains("one-eye") || addRows(listed.length);
onafterprint = () => document.body.classList.remove("one-eye");
filter();
