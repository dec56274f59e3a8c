"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const token = new URLSearchParams(location.search).get("token");
const byKey = new Map(data.patients.map((patient) => [patient.key, patient]));

// Children that are strings become text nodes, so an id or a note can never become markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Keeps right-to-left text from rearranging what stands round it.
const isolated = (text) => make("bdi", {}, text);
const badge = (action) => make("span", { className: `badge ${action}` }, data.actions[action]);
const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}.`;
const address = (path, query = {}) => data.live ? `${path}?${new URLSearchParams({ ...query, token })}` : path;
const picture = (name) => address(`${data.folder}/${name}`);

function nameOf(patient) {
  const name = patient.id ? [isolated(patient.id)] : ["Unknown: ", isolated(patient.label)];
  return patient.visit ? [...name, " ", make("small", {}, isolated(patient.visit))] : name;
}

function say(parts, problem = false) {
  byId("message").replaceChildren(...parts);
  byId("message").className = problem ? "problem" : "";
}

function layersOf(view) {
  if (!view.preview) return [make("span", {}, "No picture to show")];
  const kinds = { photograph: view.preview, heat: view.heat, lesions: view.lesions };
  return Object.entries(kinds).filter(([, name]) => name)
    .map(([kind, name]) => make("img", { src: picture(name), className: kind, alt: kind === "photograph" ? view.file : "" }));
}

function flick(buttons, style, pressedWhenOn) {
  const on = document.body.classList.toggle(style);
  for (const button of document.querySelectorAll(buttons)) button.ariaPressed = on === pressedWhenOn;
}
const layerKeys = {
  o: () => flick(".overlays", "no-overlays", false),
  f: () => flick(".red-free", "green-only", true),
};
for (const button of document.querySelectorAll(".overlays")) button.onclick = layerKeys.o;
for (const button of document.querySelectorAll(".red-free")) button.onclick = layerKeys.f;
