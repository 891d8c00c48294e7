// The meld counter. The server counts, so taps wait their turn, and each is sent until it is answered.
"use strict";

const counter = document.getElementById("counter");
let counted = Promise.resolve();

function afterCounting(step) {
  counted = counted.then(step);
}

// `tap` is the name and value of a button, if one was pressed.
function count(...tap) {
  afterCounting(async () => {
    const address = (...more) => `${counter.getAttribute("action")}?${new URLSearchParams([...new FormData(counter), ...more])}`;
    counter.setAttribute("aria-busy", "true");
    const reply = await untilAnswered(() => [address(...tap), { headers: { "Meldhall-Refresh": "1" } }], "The cards will be counted as soon as they can be.");
    const fresh = reply.page.getElementById("counter");
    if (!fresh) return document.getElementById("messages").replaceChildren(warningOf("The cards could not be counted. Reload the page."));
    htmx.swap(counter, fresh.outerHTML, { swapStyle: "morph" }, { contextElement: counter });
    // On a page of its own, the address holds the cards, so that a reload keeps them.
    if (location.pathname === counter.getAttribute("action")) history.replaceState(null, "", address());
  });
}

counter.addEventListener("change", () => count());
counter.addEventListener("submit", (event) => {
  event.preventDefault();
  count([pressed.name, pressed.value]);
});
