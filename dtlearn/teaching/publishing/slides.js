// Deals the page out into slides that fit, and turns them: arrows, space, Page Up and Down, Home, End; F fills the screen.
const WIDTH = 880, HEIGHT = 484; // the room for content on a slide
const SQUEEZE = 0.8; // content is shrunk this far before it is carried over to another slide
const LIMIT = HEIGHT / SQUEEZE;
const main = document.querySelector("main");
const slides = [];
let current = 0;

function addSlide(nodes) {
  const slide = document.createElement("section");
  slide.className = "slide";
  slide.innerHTML = '<div class="content"></div><footer></footer>';
  const content = slide.firstChild;
  content.append(...nodes);
  main.append(slide);
  slides.push(slide);
  const rest = content.offsetHeight > LIMIT && cutOff(content);
  enlargePicture(content);
  const scale = Math.min(1, HEIGHT / content.offsetHeight, WIDTH / content.scrollWidth);
  content.style.transform = `scale(${scale})`;
  if (rest) addSlide(rest.childNodes);
}

// A small picture grows into the room that is left, to be read from the back of the room.
function enlargePicture(content) {
  const picture = content.querySelector(".output img"), spare = HEIGHT - content.offsetHeight;
  if (picture && spare > 0) picture.width *= Math.min(1.6, 1 + spare / picture.height);
}

// A heading, or a sentence that ends in a colon, belongs with what follows it.
function leadsOn(element) {
  const text = element.textContent.trim();
  return element.matches("h1, h2, h3, h4") || text.endsWith(":") || (text && text === element.querySelector(":scope > b:only-child, :scope > strong:only-child")?.textContent);
}

function placeBefore(element) {
  const range = document.createRange();
  range.setStartBefore(element);
  return { range, element, top: element.getBoundingClientRect().top };
}

function placesBetween(elements) {
  return [...elements].filter((each) => each.previousElementSibling && !leadsOn(each.previousElementSibling)).map(placeBefore);
}

function placesBetweenLines(content) {
  const places = [];
  for (const pre of content.querySelectorAll(".output pre, .highlight pre")) {
    const texts = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const { index } of texts.currentNode.data.matchAll(/\n/g)) {
        const range = document.createRange();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + 1);
        const top = range.getBoundingClientRect().bottom;
        range.collapse(false);
        if (top < pre.getBoundingClientRect().bottom - 40) places.push({ range, top });
      }
    }
  }
  return places;
}

// Where to end an overfull slide: between blocks if the next one fits a slide, and otherwise inside that block.
function choosePlace(content) {
  const box = content.getBoundingClientRect();
  const depth = (place) => place.top - box.top;
  const lastThatFits = (places) => places.findLast((place) => depth(place) > 0 && depth(place) <= LIMIT * 0.92);
  const blocks = placesBetween(content.children);
  const before = lastThatFits(blocks);
  const after = blocks.find((place) => depth(place) > LIMIT * 0.92);
  if (after && depth(after) <= LIMIT && (!before || depth(before) < HEIGHT / 2)) return after;
  const blockHeight = (after?.top ?? box.bottom) - (before?.top ?? box.top);
  if (blockHeight <= LIMIT * 1.1) return before ?? after;
  if (before && depth(before) > HEIGHT / 2) return before;
  const worthwhile = (place) => depth(place) > HEIGHT / 2 && place.top > (before?.top ?? 0) + 100 && box.bottom - place.top > 40;
  const parts = placesBetween(content.querySelectorAll(".output ~ .output, .output > div > div, .output > div > p, li"));
  const lines = [...placesBetween(content.querySelectorAll("tbody > tr")), ...placesBetweenLines(content)];
  lines.sort((a, b) => a.top - b.top);
  return lastThatFits(parts.filter(worthwhile)) ?? lastThatFits(lines.filter(worthwhile)) ?? before ?? after;
}

// Removes and returns what does not fit. A table repeats its header, and a list carries on counting.
function cutOff(content) {
  const place = choosePlace(content);
  if (!place) return null;
  const parent = place.element?.parentElement;
  place.range.setEndAfter(content.lastChild);
  const rest = place.range.extractContents();
  const header = parent?.matches("tbody") && parent.parentElement.tHead;
  if (header) rest.querySelector("table").prepend(header.cloneNode(true));
  if (parent?.matches("ol")) rest.querySelector("ol").start = parent.start + parent.children.length;
  return rest;
}

function addFooters() {
  let section = "";
  slides.forEach((slide, i) => {
    section = slide.querySelector("h2")?.textContent.replace("¶", "") ?? section;
    const footer = slide.lastChild;
    footer.innerHTML = `<span></span><a class="turn" href="index.html">Contents</a>
      <a class="turn" href="#${i || 1}">‹ Back</a>${i + 1} / ${slides.length}<a class="turn" href="#${i + 2}">Next ›</a>`;
    footer.firstChild.textContent = section ? `${document.title}: ${section}` : document.title;
  });
}

// The address ends in a slide's number, or in the name of a heading on it.
function show() {
  const name = location.hash.slice(1);
  const target = document.getElementById(name) ?? document.getElementById(decodeURIComponent(name));
  const wanted = target ? slides.indexOf(target.closest(".slide")) : (Number(name) || 1) - 1;
  current = Math.max(0, Math.min(slides.length - 1, wanted));
  slides.forEach((slide, i) => slide.classList.toggle("current", i === current));
  main.style.setProperty("--scale", Math.min(innerWidth / 960, innerHeight / 540));
}

function turn(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "f") document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const back = current - 1, on = current + 1;
  const moves = { ArrowLeft: back, ArrowUp: back, PageUp: back, ArrowRight: on, ArrowDown: on, PageDown: on, " ": on, Home: 0, End: slides.length - 1 };
  if (!(event.key in moves)) return;
  event.preventDefault();
  location.replace(`#${moves[event.key] + 1}`);
  show();
}

addEventListener("load", () => {
  const groups = [[]];
  for (const element of [...main.children]) element.matches(".new-slide") ? groups.push([]) : groups.at(-1).push(element);
  for (const group of groups) if (group.length) addSlide(group);
  main.replaceChildren(...slides);
  addFooters();
  show();
  main.classList.add("ready");
  addEventListener("hashchange", show);
  addEventListener("resize", show);
  addEventListener("keydown", turn);
});
