// Sign-off, on the page that `drgrade review` serves.
const pageId = crypto.randomUUID?.() ?? `${Math.random()}`;
const reviewer = () => byId("reviewer").value.trim();
const isReviewed = (patient) => Boolean(patient.review && !patient.review.stale);
let saving = false, latestReview = Math.max(0, ...data.patients.map((patient) => patient.review?.number ?? 0));

async function post(path, content) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(content) };
  const response = await fetch(address(path), options).catch(() => null);
  if (!response) return { error: "The server cannot be reached." };
  return response.json().catch(() => ({ error: "The server refused. Open the address that it printed last." }));
}

function choice(label, options, chosen) {
  const select = make("select", {}, ...options.map(([value, text]) => make("option", { value, selected: value === chosen }, text)));
  return make("label", {}, `${label} `, select);
}

function fillForm(patient) {
  const review = isReviewed(patient) ? patient.review : null;
  const grades = [...data.grades.map((name, grade) => [`${grade}`, `${grade} ${name}`]), ["null", "Ungradable"]];
  byId("own-eyes").replaceChildren(...patient.eyes.map((eye, at) => {
    const { grade, oedema } = review?.eyes[at] ?? eye;
    return make("fieldset", { className: "bar" }, choice(eye.title, grades, `${grade}`),
      choice("Oedema", [["false", "No"], ["true", "Yes"], ["null", "Cannot say"]], `${oedema}`));
  }));
  byId("action").value = patient.action;
  byId("note").value = review?.note ?? "";
  byId("own").hidden = true;
  byId("company").replaceChildren();
  announce();
}

// Others' reviews come with the answer, so that two graders do not do one patient twice.
async function announce() {
  const patient = current();
  const answer = await post("presence", { page: pageId, reviewer: reviewer(), patient: patient?.key ?? "", after: latestReview });
  if (answer.error) return;
  latestReview = answer.latest;
  // The patient on show stays as the grader saw them. A review that came meanwhile is told of when they save.
  const changed = answer.patients.filter((it) => it.key !== current()?.key && it.review?.number !== byKey.get(it.key)?.review?.number);
  if (changed.length) update(changed);
  const names = answer.others.map((name) => name || "Someone");
  if (patient === current()) byId("company").replaceChildren(...(names.length ? ["Also open with: ", isolated(names.join(", "))] : []));
}

async function save(agrees) {
  const patient = current();
  if (!patient || saving) return;
  if (!reviewer()) {
    say(["Give your name first."], true);
    return byId("reviewer").focus();
  }
  const eyes = [...byId("own-eyes").children].map((fieldset) => {
    const [grade, oedema] = [...fieldset.elements].map((select) => JSON.parse(select.value));
    return { grade, oedema };
  });
  saving = true;
  const answer = await post("reviews", {
    patient: patient.key, photographs: patient.photographs, after: patient.review?.number ?? 0, reviewer: reviewer(),
    note: byId("own").hidden ? "" : byId("note").value, ...(agrees ? {} : { action: byId("action").value, eyes }),
  });
  saving = false;
  const following = nextUnreviewed();
  if (answer.patient) update([answer.patient]);
  if (answer.error) {
    if (answer.patient) showPatient(current());
    return say(["Not saved. ", isolated(answer.error)], true);
  }
  say(["Saved: ", ...nameOf(patient), `, ${data.actions[answer.patient.action].toLowerCase()}. `, answer.warning ?? "",
    following ? "" : " Everyone in this list is reviewed."], Boolean(answer.warning));
  if (current()?.key === patient.key && following) go({ patient: following.key });
  else showCurrent();
  byId("patient").focus();
}

function nextUnreviewed() {
  const at = listed.indexOf(current());
  return [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))].find((patient) => !isReviewed(patient));
}

function edit() {
  byId("own").hidden = false;
  byId("own-eyes").querySelector("select").focus();
}

const signoffKeys = !data.live ? {} : {
  a: () => save(true),
  e: edit,
  n: () => nextUnreviewed() ? go({ patient: nextUnreviewed().key }) : say(["Nobody else in this list is unreviewed."]),
};
if (data.live) {
  byId("reviewer").value = sessionStorage.getItem("reviewer") ?? "";
  byId("reviewer").oninput = () => sessionStorage.setItem("reviewer", reviewer());
  byId("reviewer").onkeydown = (event) => { if (event.key === "Enter") byId("patient").focus(); };
  for (const [id, key] of Object.entries({ agree: "a", edit: "e", unreviewed: "n" })) byId(id).onclick = signoffKeys[key];
  byId("signoff").onsubmit = (event) => { event.preventDefault(); save(false); };
  byId("own").onkeydown = (event) => {
    if (event.key === "Enter" && event.target.tagName === "SELECT") byId("signoff").onsubmit(event);
  };
  setInterval(announce, 8000);
  if (!reviewer()) byId("reviewer").focus();
}
