// What can be told cheaply about a page at its present size.
() => {
  const faults = [];
  const name = (element) => element.outerHTML.slice(0, 110);
  const seen = (element) => element.checkVisibility() && !element.closest(".unseen");
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  for (const control of document.querySelectorAll(CONTROLS)) {
    const { width, height } = control.getBoundingClientRect();
    if (seen(control) && Math.min(width, height) < 47.95) faults.push(`${width}x${height}: ${name(control)}`);
  }
  const primary = [...document.querySelectorAll(".button.primary")].filter(seen);
  if (primary.length > 1) faults.push(`more than one primary button: ${primary.map((one) => one.textContent.trim())}`);

  // All that a size can change of what axe judges, apart from the room around a control.
  const looks = [];
  for (const element of document.querySelectorAll("body, body *")) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
      looks.push("");
      continue;
    }
    const style = getComputedStyle(element);
    const size = parseFloat(style.fontSize);
    const worded =
      [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()) ||
      element.matches("input, select, textarea");
    if (worded && seen(element) && size < (element.closest(".caption") ? 16 : 18)) {
      faults.push(`${size}px text: ${name(element)}`);
    }
    const large = worded && size >= (style.fontWeight >= 700 ? 56 / 3 : 24);
    const scrolls =
      /auto|scroll/.test(style.overflow) &&
      (element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight);
    looks.push([style.color, style.backgroundColor, style.clipPath, style.clip, large, scrolls].join());
  }

  // Axe's target-size rule passes a control that others cover wholly, or of which they leave 24 px each way.
  const boxes = [...document.querySelectorAll(`${CONTROLS}, [tabindex]:not([tabindex="-1"])`)]
    .filter(seen)
    .map((target) => target.getBoundingClientRect());
  const crowded = boxes.some((box) => {
    const { left, right, top, bottom } = box;
    const over = boxes.filter((b) => b !== box && b.left < right && b.right > left && b.top < bottom && b.bottom > top);
    if (over.some((b) => b.left <= left && b.right >= right && b.top <= top && b.bottom >= bottom)) return false;
    const strips = [(b) => b.left - left, (b) => right - b.right, (b) => b.top - top, (b) => bottom - b.bottom];
    return Math.min(box.width, box.height) < 24 || !strips.some((strip) => over.every((b) => strip(b) >= 24));
  });
  return { faults, look: looks.join(";"), crowded };
}
