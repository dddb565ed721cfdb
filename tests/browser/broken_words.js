// Words that run over two lines, in either size of text. Only a very long one may, to spare sideways scrolling.
() => {
  const faults = [];
  const root = document.documentElement;
  const range = document.createRange();
  const onTwoLines = () => new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1;
  for (let turn = 0; turn < 2; turn++) {
    const size = root.classList.toggle("large") ? "in larger text " : "";
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      range.selectNode(text);
      if (!onTwoLines() || text.parentElement.closest(".unseen, .path, .address, textarea")) continue;
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+(?:[,'’][\p{L}\p{N}]+)*/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (word.length <= 12 && onTwoLines()) faults.unshift(`${size}breaks "${word}": ${text.parentElement.outerHTML.slice(0, 110)}`);
      }
    }
    if (root.scrollWidth > innerWidth) faults.unshift(`${size}scrolls sideways: ${root.scrollWidth} in ${innerWidth}`);
  }
  return faults;
}
