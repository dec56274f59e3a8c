// The full-window viewer. `zoom` is relative to the picture fitted in the window; x and y are its middle, from 0 to 1.
const viewer = { views: [], at: 0, zoom: 1, x: 0.5, y: 0.5, width: 1, height: 1, pointers: new Map() };
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const fitted = () => Math.min(byId("stage").clientWidth / viewer.width, byId("stage").clientHeight / viewer.height);

function placePicture() {
  const stage = byId("stage"), scale = fitted() * viewer.zoom;
  const width = viewer.width * scale, height = viewer.height * scale;
  const reachX = Math.min(0.5, stage.clientWidth / width / 2), reachY = Math.min(0.5, stage.clientHeight / height / 2);
  viewer.x = clamp(viewer.x, reachX, 1 - reachX);
  viewer.y = clamp(viewer.y, reachY, 1 - reachY);
  Object.assign(byId("canvas").style, {
    width: `${width}px`, height: `${height}px`,
    left: `${stage.clientWidth / 2 - viewer.x * width}px`, top: `${stage.clientHeight / 2 - viewer.y * height}px`,
  });
  byId("zoom").value = `${Math.round(100 * scale)}%`;
}

function pan(across, down) {
  viewer.x += across / (viewer.width * fitted() * viewer.zoom);
  viewer.y += down / (viewer.height * fitted() * viewer.zoom);
}

// What lies under the point, given from the stage's corner, stays there.
function zoomTo(zoom, point) {
  const stage = byId("stage");
  const [across, down] = point ? [point.clientX - stage.clientWidth / 2, point.clientY - stage.clientHeight / 2] : [0, 0];
  pan(across, down);
  viewer.zoom = clamp(zoom, Math.min(1, 1 / fitted()), Math.max(4, 4 / fitted()));
  pan(-across, -down);
  placePicture();
}

function openView(views, at) {
  Object.assign(viewer, { views, at: (at + views.length) % views.length, zoom: 1, x: 0.5, y: 0.5 });
  const view = views[viewer.at], layers = layersOf(view), [photograph] = layers;
  byId("caption").replaceChildren(`${viewer.at + 1}. ${view.title} · `, isolated(view.file), view.reason && ` · ${view.reason}`);
  byId("canvas").replaceChildren(...layers);
  if (!byId("viewer").open) byId("viewer").showModal();
  photograph.onload = () => {
    if (!photograph.isConnected) return;
    Object.assign(viewer, { width: photograph.naturalWidth, height: photograph.naturalHeight });
    placePicture();
  };
  // The preview shows at once, and gives way to the original when that has come.
  if (view.original) make("img", { src: picture(view.original), onload: (event) => { photograph.src = event.target.src; } });
  placePicture();
}

const step = (across, down) => () => { pan(120 * across, 120 * down); placePicture(); };
const viewerKeys = {
  ...layerKeys,
  "+": () => zoomTo(viewer.zoom * 1.5), "=": () => zoomTo(viewer.zoom * 1.5), "-": () => zoomTo(viewer.zoom / 1.5),
  "0": () => zoomTo(1), z: () => zoomTo(1 / fitted()),
  "[": () => openView(viewer.views, viewer.at - 1), "]": () => openView(viewer.views, viewer.at + 1),
  arrowleft: step(-1, 0), arrowright: step(1, 0), arrowup: step(0, -1), arrowdown: step(0, 1),
};
const viewerButtons = { "zoom-in": "+", "zoom-out": "-", fit: "0", actual: "z", "earlier-view": "[", "later-view": "]" };
for (const [id, key] of Object.entries(viewerButtons)) byId(id).onclick = viewerKeys[key];
byId("close").onclick = () => byId("viewer").close();
new ResizeObserver(() => byId("viewer").open && placePicture()).observe(byId("stage"));

byId("stage").onwheel = (event) => { event.preventDefault(); zoomTo(viewer.zoom * Math.exp(-event.deltaY / 400), event); };
byId("stage").ondblclick = (event) => zoomTo(viewer.zoom > 1 ? 1 : Math.max(2, 1 / fitted()), event);
byId("stage").onpointerdown = (event) => {
  byId("stage").setPointerCapture(event.pointerId);
  viewer.pointers.set(event.pointerId, event);
};
byId("stage").onpointerup = byId("stage").onpointercancel = (event) => viewer.pointers.delete(event.pointerId);
byId("stage").onpointermove = (event) => {
  const before = viewer.pointers.get(event.pointerId);
  if (!before) return;
  viewer.pointers.set(event.pointerId, event);
  const other = [...viewer.pointers.values()].find((it) => it.pointerId !== event.pointerId);
  if (other) {  // a pinch
    const apart = (it) => Math.hypot(it.clientX - other.clientX, it.clientY - other.clientY) || 1;
    zoomTo(viewer.zoom * apart(event) / apart(before), other);
  } else {
    pan(before.clientX - event.clientX, before.clientY - event.clientY);
    placePicture();
  }
};
