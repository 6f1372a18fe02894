// Lists what is clipped, overlapped or out of reach on the page. Playwright evaluates this function.
() => {
  const SLACK = 1.5;
  const main = document.querySelector("main");
  const top = document.querySelector("dialog[open]") ?? document.body;
  const flaws = new Set();
  const nameOf = (one) =>
    `${one.className || one.localName} "${(one.ariaLabel ?? one.textContent).slice(0, 24)}"`;
  const isShown = (one) => one.checkVisibility() && !one.closest(".unseen, .effects, select *");

  // Each piece is a line of text, a control, a sea or a picture, with the box that it takes.
  const WHOLE = "button:not(.name), input:not([type=radio]), select, .sea, .face, img";
  const pieces = [...top.querySelectorAll(`${WHOLE}, .roster, .drawing, .counts b`)]
    .filter(isShown)
    .map((element) => ({ element, box: element.getBoundingClientRect() }));
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !isShown(element)) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = new DOMRect(x, y + height * 0.2, width, height * 0.6);
      if (width) pieces.push({ element, box, isText: true });
    }
  }

  const isInside = (box, outer, mayScroll) =>
    box.left >= outer.left - SLACK &&
    box.right <= outer.right + SLACK &&
    (mayScroll || (box.top >= outer.top - SLACK && box.bottom <= outer.bottom + SLACK));
  const isScrolled = (one) => getComputedStyle(one).overflowY === "auto";
  for (const piece of pieces) {
    const { element, box, isText } = piece;
    // The bar's menu has its title in full, and a caption or a row can have a long name.
    const ellipsis = element.closest(".bar hgroup > *, .panel h2, .table .place:not(:empty) + *");
    if (ellipsis && isText) {
      const { left, width } = ellipsis.getBoundingClientRect();
      box.width = Math.min(box.width, left + width - box.left);
      const isWord = ellipsis.localName === "h2" && element.textContent.length < 24;
      const needed = isWord ? ellipsis.scrollWidth - SLACK : Math.min(48, ellipsis.scrollWidth);
      if (width < needed) flaws.add(`cut short: ${nameOf(element)}`);
    }
    for (let outer = isText ? element : element.parentElement; outer; outer = outer.parentElement) {
      const holds = outer.matches("body, button:not(.name), .card, .tally div, .waters");
      if (!holds && getComputedStyle(outer).overflowX === "visible") continue;
      const bounds = outer.getBoundingClientRect();
      if (!isInside(box, bounds, isScrolled(outer))) flaws.add(`clipped: ${nameOf(element)}`);
      if (isScrolled(outer)) {
        const bottom = Math.min(box.bottom, bounds.bottom);
        box.y = Math.max(box.top, bounds.top);
        box.height = Math.max(0, bottom - box.y);
        break;
      }
    }
  }

  pieces.forEach((one, index) => {
    for (const other of pieces.slice(0, index)) {
      if (one.element.contains(other.element) || other.element.contains(one.element)) continue;
      const [a, b] = [one.box, other.box];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > SLACK && down > SLACK)
        flaws.add(`overlap: ${nameOf(one.element)} and ${nameOf(other.element)}`);
    }
  });

  // A sheet scrolls, and so does the summary of a full review. A game does not.
  const extra = main.scrollHeight - main.clientHeight;
  if (extra > SLACK && top.querySelector(".stage:not(.in-full)")) flaws.add(`scrolls ${extra} px`);
  return [...flaws];
};
