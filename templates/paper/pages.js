// Cuts each sheet into pages of one size, and gives it an even number of them, so that every
// student starts on a new leaf. CSS cannot: Chromium reads `break-before: right` as a plain break.
"use strict";

const WHOLE = ".whole, .field, tr, thead, figure, img, svg, math";
const WITH_NEXT = ".with-next, thead, h1, h2, h3, h4";
const SHORT = 0.25; // of a page; a shorter block moves on in one piece

const flowOf = (page) => page.querySelector(".flow");
const bounds = (node) => {
  if (node.nodeType === Node.ELEMENT_NODE) return node.getBoundingClientRect();
  const range = new Range();
  range.selectNode(node);
  return range.getBoundingClientRect();
};

// What is too wide or too tall for any page is drawn smaller.
function shrink(pages) {
  const scales = pages.flatMap((page) => {
    const room = bounds(flowOf(page));
    const blocks = page.querySelectorAll("table, math, figure, .whole, .field");
    return [...blocks].map((block) => {
      const box = bounds(block);
      const left = bounds(block.closest(".prose") ?? flowOf(page)).left;
      const width = block.matches("math") ? Math.max(box.width, block.scrollWidth) : box.width;
      const space = bounds(block.closest(".prose") ?? flowOf(page)).right - left;
      const height = block.matches("table") ? 0 : box.height;
      return [block, Math.min(space / width, (room.height - 20) / height)];
    });
  });
  for (const [block, scale] of scales) {
    if (scale < 0.999 && !block.matches(".room")) block.style.zoom = scale * 0.98;
  }
}

// The first letter of a text that lies below the page.
function firstBelow(text, room) {
  const range = new Range();
  let [low, high] = [0, text.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    range.setStart(text, 0);
    range.setEnd(text, middle + 1);
    if (range.getBoundingClientRect().bottom > room.bottom) high = middle;
    else low = middle + 1;
  }
  return low;
}

// Where the next page begins, as [node, offset in its text]; null if all of `parent` fits.
function findCut(parent, room) {
  const node = [...parent.childNodes].find((child) => bounds(child).bottom > room.bottom + 0.5);
  if (!node) return null;
  if (node.nodeType === Node.TEXT_NODE) return [node, firstBelow(node, room)];
  const isWhole = node.matches(WHOLE) || bounds(node).height < room.height * SHORT;
  return (!isWhole && findCut(node, room)) || [node, 0];
}

function previous(node) {
  let other = node.previousSibling;
  while (other?.nodeType === Node.TEXT_NODE && !other.data.trim()) other = other.previousSibling;
  return other;
}

// A question stays with its first box, and a table's head with its first row.
function withItsHeading(node, flow) {
  let cut = node;
  for (;;) {
    const before = previous(cut);
    if (!before && cut.parentNode !== flow) cut = cut.parentNode;
    else if (before?.matches?.(WITH_NEXT) && bounds(before).height < bounds(flow).height * SHORT) cut = before;
    else return before ? cut : null;
  }
}

function overflowOf(page) {
  const flow = flowOf(page);
  const [node, offset] = findCut(flow, bounds(flow)) ?? [];
  if (!node) return null;
  const range = new Range();
  range.selectNodeContents(flow);
  if (offset) range.setStart(node, offset);
  else range.setStartBefore(withItsHeading(node, flow) ?? node);
  const kept = new Range();
  kept.setStart(flow, 0);
  kept.setEnd(range.startContainer, range.startOffset);
  const isHeadway = kept.toString().trim() || kept.cloneContents().querySelector("img, svg, .box");
  return isHeadway ? range : null;
}

function pageAfter(page, content) {
  const next = page.cloneNode();
  next.append(flowOf(page).cloneNode(), page.querySelector("footer").cloneNode(true));
  flowOf(next).append(content);
  page.after(next);
  return next;
}

function carryOver(page, range) {
  const start = range.startContainer;
  const inside = start.nodeType === Node.TEXT_NODE ? start.parentNode : start;
  const [table, list] = [inside.closest("table"), inside.closest("ol")];
  const rest = range.extractContents();
  if (table?.tHead) rest.querySelector("table").prepend(table.tHead.cloneNode(true));
  if (list) rest.querySelector("ol").start = list.start + list.children.length - (inside !== list);
  return pageAfter(page, rest);
}

function paginate() {
  const sheets = [...document.querySelectorAll(".sheet:not(.page)")].map((sheet) => [sheet]);
  for (const [sheet] of sheets) sheet.classList.add("page");
  shrink(sheets.flat());
  // All sheets are measured and then all are cut, so the browser lays them out once a round.
  for (let open = sheets; open.length; ) {
    const cuts = open.map((pages) => [pages, overflowOf(pages.at(-1))]).filter(([, cut]) => cut);
    for (const [pages, cut] of cuts) pages.push(carryOver(pages.at(-1), cut));
    open = cuts.map(([pages]) => pages);
  }
  for (const pages of sheets) {
    const last = pages.at(-1);
    if (pages.length % 2) pages.push(pageAfter(last, last.querySelector(".room")?.cloneNode(true) ?? ""));
    pages.forEach((page, at) => (page.querySelector(".folio").textContent = `${at + 1} / ${pages.length}`));
  }
}

// Asked for now, the font holds back the page's load, and so any printing.
const font = document.fonts.load('1em "Page Maths"');
addEventListener("load", () => font.then(paginate, paginate));
addEventListener("beforeprint", paginate);
