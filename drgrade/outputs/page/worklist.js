// The list of patients. The address holds the tab, the search and the patient, and the page follows the address.
const PAGE = 150;
const RANKS = data.ranks;
const rows = new Map();
let listed = [], state = {};

const squeezed = (text) => text.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "").toLowerCase();
const current = () => byKey.get(state.patient) ?? listed[0];

function hashFor(changes) {
  const wanted = Object.entries({ ...state, ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(wanted)}`;
}

function go(changes, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", hashFor(changes));
  follow();
}

function follow() {
  const before = state;
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (byId("viewer").open) byId("viewer").close();
  if (!rows.size || before.tab !== state.tab || before.q !== state.q) fillList();
  showCurrent();
}

function row(patient) {
  const review = patient.review && (patient.review.stale ? "Review out of date. " : "✓ Reviewed. ");
  const grades = patient.eyes.map((eye) => `${eye.title}: ${eye.verdict}`).join(" · ");
  const link = make("a", { href: hashFor({ patient: patient.key }), tabIndex: -1 },
    make("strong", {}, ...nameOf(patient)), badge(patient.action),
    make("small", {}, review ?? "", patient.action === patient.modelAction ? grades : `The model: ${grades}`),
    make("small", {}, sentence(patient.reason)));
  rows.set(patient.key, link);
  return make("li", {}, link);
}

function addRows(count) {
  byId("rows").append(...listed.slice(rows.size, rows.size + count).map(row));
  byId("more").hidden = rows.size === listed.length;
}

function fillList() {
  const words = squeezed(state.q ?? ""), exact = (patient) => Number(squeezed(patient.label) === words);
  listed = data.patients.filter((patient) => (!state.tab || patient.action === state.tab) && (!words || squeezed(patient.label).includes(words)));
  if (words) listed.sort((one, other) => exact(other) - exact(one));
  for (const tab of byId("tabs").children) {
    const count = data.patients.filter((patient) => !tab.name || patient.action === tab.name).length;
    tab.textContent = `${data.actions[tab.name] ?? "All"} ${count}`;
    tab.ariaPressed = tab.name === (state.tab ?? "");
  }
  const unreviewed = data.live ? `; ${listed.filter((patient) => !isReviewed(patient)).length} to review` : "";
  byId("shown").textContent = `${data.actions[state.tab] ?? "All"}: ${listed.length} of ${data.patients.length}${words ? ", by search" : ""}${unreviewed}`;
  if (byId("search").value !== (state.q ?? "")) byId("search").value = state.q ?? "";
  if (data.live) byId("tab-letters").href = address("letters.pdf", state.tab ? { action: state.tab } : {});
  rows.clear();
  byId("rows").replaceChildren();
  addRows(PAGE);
}

function markCurrent() {
  const patient = current(), hadFocus = byId("rows").contains(document.activeElement);
  addRows(Math.max(0, listed.indexOf(patient) + 1 - rows.size));
  for (const link of byId("rows").querySelectorAll("[tabindex='0']")) Object.assign(link, { tabIndex: -1, ariaCurrent: null });
  const link = rows.get(patient?.key) ?? rows.values().next().value;
  if (!link) return;
  Object.assign(link, { tabIndex: 0, ariaCurrent: rows.has(patient.key) });
  link.scrollIntoView({ block: "nearest" });
  if (hadFocus) link.focus();
}

function showCurrent() {
  const patient = current();
  document.body.classList.toggle("chosen", byKey.has(state.patient));
  byId("patient").hidden = !patient;
  markCurrent();
  if (!patient) return;
  showPatient(patient);
  if (data.live) fillForm(patient);
  preload(listed[listed.indexOf(patient) + 1]);
}

// Patients as the server now has them. Whoever is on show stays so, wherever that moves them in the list.
function update(patients) {
  state.patient ??= current()?.key;
  for (const patient of patients.filter((it) => byKey.has(it.key))) Object.assign(byKey.get(patient.key), patient);
  data.patients.sort((one, other) => RANKS.indexOf(one.action) - RANKS.indexOf(other.action));
  fillList();
  markCurrent();
}

function move(by) {
  const patient = listed[listed.indexOf(current()) + by];
  if (patient) go({ patient: patient.key });
}

function printPatient() {
  if (data.live) return open(address("letters.pdf", { patient: current().key }), "_blank", "noopener");
  document.body.classList.add("one-patient");
  print();
}

const listKeys = {
  ...layerKeys, ...signoffKeys, j: () => move(1), k: () => move(-1), p: printPatient, "/": () => byId("search").select(),
};
function keyAction(event) {
  const key = event.key.toLowerCase(), views = current() ? viewsOf(current()) : [];
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.target.matches("input, select")) return key === "escape" ? () => byId("patient").focus() : null;
  if (/^[1-9]$/.test(key)) return key <= views.length ? () => openView(views, key - 1) : null;
  if (byId("viewer").open) return viewerKeys[key];
  if (byId("rows").contains(event.target) && key.startsWith("arrow")) return listKeys[{ arrowdown: "j", arrowup: "k" }[key]];
  // A key that is held down must not sign off patient after patient.
  return event.repeat && key in signoffKeys ? null : listKeys[key];
}
onkeydown = (event) => {
  const action = keyAction(event);
  if (!action) return;
  event.preventDefault();
  action();
};

for (const name of ["", ...RANKS]) byId("tabs").append(make("button", { name, onclick: () => go({ tab: name, patient: "" }) }));
byId("search").oninput = () => go({ q: byId("search").value, patient: "" }, Boolean(state.q));
byId("search").onkeydown = (event) => {
  if (event.key !== "Enter" || !listed.length) return;
  go({ patient: listed[0].key });
  byId("patient").focus();
};
byId("more").onclick = () => addRows(5 * PAGE);
byId("back").onclick = () => go({ patient: "" });
byId("next").onclick = listKeys.j;
byId("previous").onclick = listKeys.k;
byId("print-patient").onclick = printPatient;
byId("print-list").onclick = () => print();
onbeforeprint = () => document.body.classList.contains("one-patient") || addRows(listed.length);
onafterprint = () => document.body.classList.remove("one-patient");
onhashchange = follow;
follow();
