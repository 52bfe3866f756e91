// Zoom and pan. The page joins this file, entries.js and stepper.js into one module.

/** Moves a picture in its stage by pointer and wheel, and returns the ways to move it by other means. */
function createCamera(stage) {
  const svg = stage.firstElementChild;
  const whole = svg.viewBox.baseVal;
  const MARGIN = 16;
  // At this scale the picture's letters are as large as the page's.
  const natural = () => parseFloat(getComputedStyle(stage).fontSize) / 16;
  const scaleToFit = (box) => Math.min(stage.clientWidth / box.width, stage.clientHeight / box.height);
  let view = { x: 0, y: 0, scale: 1 };
  let chosenScale = null;

  function set({ x, y, scale }, glide) {
    // Some of the picture always stays in sight.
    const kept = (offset, size, room) => Math.min(room - 60, Math.max(60 - size * scale, offset));
    view = { x: kept(x, whole.width, stage.clientWidth), y: kept(y, whole.height, stage.clientHeight), scale };
    stage.classList.toggle("gliding", glide);
    svg.style.setProperty("--camera", `translate(${view.x}px, ${view.y}px) scale(${scale})`);
  }

  /** Centres a box, as far as that leaves no empty band beside the picture. */
  function centre(box, scale, glide) {
    const offset = (start, size, all, room) =>
      all * scale <= room + 1 ? (room - all * scale) / 2 : Math.min(0, Math.max(room - all * scale, room / 2 - (start + size / 2) * scale));
    const x = offset(box.x, box.width, whole.width, stage.clientWidth);
    set({ x, y: offset(box.y, box.height, whole.height, stage.clientHeight), scale }, glide);
  }

  const wholeScale = () => Math.min(scaleToFit(whole), 1.4 * natural());

  function around(nodes) {
    const boxes = nodes.map((node) => {
      const { x, y, width, height } = node.getBBox();
      const { e, f } = node.transform.baseVal[0]?.matrix ?? { e: 0, f: 0 };
      return new DOMRect(x + e - MARGIN, y + f - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
    });
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
    return new DOMRect(left, top, right - left, bottom - top);
  }

  /** Shows the whole picture if it can be read so, and otherwise the nodes, at a scale that the reader chose or can read. */
  function follow(nodes, glide = true) {
    if (nodes.length === 0 || (chosenScale === null && wholeScale() >= 0.62 * natural())) {
      return centre(whole, chosenScale ?? wholeScale(), glide);
    }
    const box = around(nodes);
    centre(box, chosenScale ?? Math.max(wholeScale(), Math.min(0.9 * natural(), scaleToFit(box))), glide);
  }

  function zoom(factor, x = stage.clientWidth / 2, y = stage.clientHeight / 2, glide = true) {
    chosenScale = Math.min(4 * natural(), Math.max(wholeScale() / 2, view.scale * factor));
    const change = chosenScale / view.scale;
    set({ x: x - (x - view.x) * change, y: y - (y - view.y) * change, scale: chosenScale }, glide);
  }

  const pan = (dx, dy, glide = true) => set({ ...view, x: view.x + dx, y: view.y + dy }, glide);

  function fit() {
    chosenScale = null;
    centre(whole, wholeScale(), true);
  }

  const pointers = new Map();
  const spot = ({ clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  stage.addEventListener("pointerdown", (event) => event.button === 0 && pointers.set(event.pointerId, spot(event)));
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) stage.addEventListener(type, (event) => pointers.delete(event.pointerId));
  stage.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    const now = spot(event);
    if (!before || (!stage.hasPointerCapture(event.pointerId) && distance(before, now) < 4)) return;
    // With the pointer captured, the end of a drag is no click on a node.
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((pointer) => pointer !== now);
    if (other) zoom(distance(now, other) / distance(before, other), other.x, other.y, false);
    else pan(now.x - before.x, now.y - before.y, false);
  });
  stage.addEventListener(
    "wheel",
    (event) => {
      // Inside a course page, a bare wheel must go on scrolling that page.
      if (window !== window.top && !event.ctrlKey) return;
      event.preventDefault();
      zoom(2 ** (-Math.max(-40, Math.min(40, event.deltaY)) / 150), spot(event).x, spot(event).y, false);
    },
    { passive: false },
  );

  return { follow, zoom, pan, fit };
}
