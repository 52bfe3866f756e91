// Sizes the diagram. It scrolls in its canvas like any other content.
// Seeing the whole is worth small letters. Once it has to scroll anyway, they may as well be larger.
const SMALLEST_WHOLE = 0.48;
const SMALLEST_SCROLLED = 0.7;
const LARGEST_UNASKED = 1.2;

/** @param change a factor; "fit" to show the whole width; or "legible" for that, unless the letters would be too small */
export function zoom(canvas, change) {
  const svg = canvas.querySelector("svg");
  const natural = svg.viewBox.baseVal.width;
  if (change === "fit" || change === "legible") {
    const least = change === "fit" || canvas.clientWidth >= natural * SMALLEST_WHOLE ? 0 : natural * SMALLEST_SCROLLED;
    svg.style.width = `clamp(${least}px, 100%, ${natural * LARGEST_UNASKED}px)`;
    return;
  }
  const middle = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
  svg.style.width = `${Math.min(natural * 4, Math.max(200, svg.getBoundingClientRect().width * change))}px`;
  canvas.scrollLeft = middle * canvas.scrollWidth - canvas.clientWidth / 2;
}
