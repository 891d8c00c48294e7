// Fits each board's type to the screen, and turns the pages of one that still does not fit.
"use strict";

{
  const SECONDS_A_PAGE = 10;
  // In hundredths of the screen's height. The smallest can be read from the back of a hall.
  const SIZES = [2.5, 2.7, 3, 3.4, 3.8, 4.3, 4.9, 5.6, 6.4];
  const WIDEST_EMS = 28;
  const hold = document.getElementById("hold");
  let turns = 0;

  const lists = () => document.querySelectorAll(".pages");
  // What does not fit runs on in columns to the right, so a page is a scroll by one width.
  const stride = (list) => list.getBoundingClientRect().width + parseFloat(getComputedStyle(list).columnGap);
  const pagesIn = (list) => Math.max(1, Math.ceil(list.scrollWidth / stride(list) - 0.02));

  // A column is as wide as its longest line, within reason. A board's share of the screen follows.
  function measure(list) {
    list.classList.add("measuring");
    const ems = Math.min(WIDEST_EMS, list.offsetWidth / parseFloat(getComputedStyle(list).fontSize) + 1);
    list.classList.remove("measuring");
    list.style.columnWidth = `${ems}em`;
    list.parentElement.style.flexGrow = ems;
  }

  function fit(list) {
    let best = SIZES[0];
    for (const size of SIZES) {
      list.style.fontSize = `${size}vmin`;
      if (pagesIn(list) > 1 || parseFloat(getComputedStyle(list).columnWidth) > list.clientWidth) break;
      best = size;
    }
    list.style.fontSize = `${best}vmin`;
  }

  function show() {
    for (const list of lists()) {
      const pages = pagesIn(list);
      const page = ((turns % pages) + pages) % pages;
      list.scrollLeft = page * stride(list);
      list.parentElement.querySelector(".turning").textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
    }
  }

  function layOut() {
    lists().forEach(measure);
    lists().forEach(fit);
    show();
  }

  function turn(by) {
    turns += by;
    show();
  }

  setInterval(() => hold.ariaPressed === "true" || turn(1), SECONDS_A_PAGE * 1000);
  hold.addEventListener("click", () => { hold.ariaPressed = hold.ariaPressed !== "true"; });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    turn(by);
  });
  /* eslint-disable -- The button is hidden where there is no full screen, as on an iPhone. */
  const fill = document.getElementById("fill");
  fill.hidden = !document.fullscreenEnabled;
  fill.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  /* eslint-enable */
  document.addEventListener("htmx:afterSwap", layOut);
  addEventListener("resize", layOut);
  layOut();
}
