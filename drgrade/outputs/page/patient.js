// One patient: both eyes side by side, and every view as a numbered thumbnail.
const CHANCES = ["Referable", "oedema", "another abnormality"];
const percent = (share) => share > 0.995 ? ">99%" : share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
const viewsOf = (patient) => patient.eyes.flatMap((eye) => eye.views.map((view) => ({ ...view, title: eye.title, eye })));
const mainViewOf = (views) => views.find((view) => view.decisive) ?? views.find((view) => view.preview) ?? views[0];

function eyePanel(eye, all) {
  const views = all.filter((view) => view.eye === eye), main = mainViewOf(views);
  const opener = (view, className, ...children) => make("button", {
    className: `stack ${className}`, onclick: () => openView(all, all.indexOf(view)), title: view.reason || view.file,
    ariaLabel: `Open view ${all.indexOf(view) + 1}, ${eye.title}`,
  }, ...children);
  const thumbnails = views.map((view) => opener(view, view.reason ? "unused" : "",
    view.preview ? layersOf(view)[0] : "", make("b", {}, `${all.indexOf(view) + 1}`)));
  const chances = eye.chances.map((chance, at) => chance === null ? "" : `${CHANCES[at]} ${percent(chance)}`);
  // An eye's reasons count its own views; here they are counted over the patient.
  const reason = eye.reason.replace(/\bview (\d+):/g, (_, number) => `view ${all.indexOf(views[number - 1]) + 1}:`);
  return make("div", { className: "eye" },
    make("h3", {}, `${eye.title}: ${eye.verdict} `, badge(eye.action)),
    opener(main, "main", ...layersOf(main)),
    make("div", { className: "thumbnails" }, ...thumbnails),
    make("p", {}, sentence(reason)),
    make("small", {}, chances.filter(Boolean).join(", ")));
}

const absentPanel = (title) => make("div", { className: "eye" }, make("h3", {}, `${title}: no photograph`));

function showPatient(patient) {
  const { review } = patient, all = viewsOf(patient);
  byId("name").replaceChildren(...nameOf(patient));
  const overruled = patient.action === patient.modelAction ? "" : ` The model said: ${data.actions[patient.modelAction].toLowerCase()}.`;
  byId("verdict").replaceChildren(badge(patient.action), overruled, " ", make("small", {}, sentence(patient.visitReason)));
  byId("review").className = review?.stale ? "stale" : "";
  byId("review").replaceChildren(...(review
    ? ["Reviewed by ", isolated(review.reviewer), ` ${review.text} `, review.note ? make("q", {}, isolated(review.note)) : ""] : []));
  const sided = ["Right eye", "Left eye"].flatMap((title) => {
    const eyes = patient.eyes.filter((eye) => eye.title === title);
    return eyes.length ? eyes.map((eye) => eyePanel(eye, all)) : patient.id ? [absentPanel(title)] : [];
  });
  const unsided = patient.eyes.filter((eye) => !eye.title.endsWith(" eye")).map((eye) => eyePanel(eye, all));
  byId("eyes").replaceChildren(...sided, ...unsided);
}

function preload(patient) {
  for (const eye of patient?.eyes ?? []) layersOf(mainViewOf(eye.views));
}
