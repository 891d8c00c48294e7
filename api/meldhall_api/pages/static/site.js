// What every page shares: live parts, countdowns, and care around forms.
"use strict";

const here = document.body.dataset.here;
// What is said of something that is still to be sent matters more than what a live part says.
let waiting = "";
const offline = (words) => { document.getElementById("offline").textContent = waiting || words; };
const LOST = "No connection to the server. Trying again…";

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function timeLimit(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

// `request` gives the arguments of fetch. The reply comes with its `page`, which has all arrived.
async function untilAnswered(request, meanwhile) {
  for (;;) {
    let why = "No connection to the server.";
    try {
      const [url, options] = request();
      const reply = await fetch(url, { ...options, signal: timeLimit(15000) });
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      if (![429, 502, 503, 504].includes(reply.status)) {
        waiting = "";
        offline("");
        return Object.assign(reply, { page });
      }
      why = page.getElementById("reason")?.textContent ?? why;
    } catch {
      // Said below.
    }
    waiting = `${why} ${meanwhile}`;
    offline(waiting);
    await pause(1500);
  }
}

function warningOf(words) {
  const warning = Object.assign(document.createElement("p"), { className: "message refused", tabIndex: -1, textContent: words });
  warning.setAttribute("role", "alert");
  return warning;
}

// The button that is sending a form. Before Safari 15.4, the submit event does not say.
let pressed;
document.addEventListener("click", ({ target }) => { pressed = target.closest("button"); }, true);

// A refresh must not undo what somebody has typed, ticked or opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
  !(name === "open" || (["value", "checked", "selected", "aria-invalid"].includes(name) && isTheUsers(element)));

function isTheUsers(element) {
  return element.closest("input, select, textarea")?.dataset.touched !== undefined;
}
Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => {
  if (old.dataset?.touched !== undefined) fresh.dataset.touched = "";
};
document.addEventListener("input", ({ target }) => { target.dataset.touched = ""; });
// Until its value has been set, a text area shows its content, which a refresh replaces.
for (const area of document.querySelectorAll("textarea[data-touched]")) area.value = area.defaultValue;
// On a slow line people type before this script arrives. After Back, it is the browser that typed.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  for (const field of document.querySelectorAll("input, select, textarea")) if (isEdited(field)) field.dataset.touched = "";
}

function isEdited(field) {
  if (field.options) return field.selectedIndex > 0 && !field.options[field.selectedIndex].defaultSelected;
  return ["radio", "checkbox"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A form that was taken is the server's again.
  if (detail.xhr.status >= 400) return;
  for (const field of detail.requestConfig.elt.elements ?? []) delete field.dataset.touched;
});

// A part may name the address to fetch `next`, a `pause` before that, and that it is still `behind`.
function keepLive(part) {
  if (liveParts.has(part)) return;
  liveParts.add(part);
  let source, watchdog, fetching, stale;
  // Words that the server has sent since the last fetch began, which may be newer than its reply.
  let told = {};

  function showWords() {
    for (const each of part.querySelectorAll("[data-words]")) {
      const words = told[each.dataset.words];
      if (words && words !== each.textContent) each.textContent = words;
    }
  }

  async function refresh() {
    stale = true;
    if (fetching) return;
    fetching = true;
    while (stale && part.isConnected) {
      stale = false;
      told = {};
      try {
        const reply = await fetch(part.dataset.next ?? here, { headers: { "Meldhall-Refresh": "1" }, signal: timeLimit(15000) });
        if (reply.status >= 500) throw new Error(reply.statusText);
        const page = new DOMParser().parseFromString(await reply.text(), "text/html");
        const fresh = page.getElementById(part.id);
        // A part that comes and goes is left to the one around it.
        if (!fresh && part.parentElement?.closest("[data-live]")) break;
        // The page has become another, as when its reader is signed out.
        if (!fresh) return location.assign(here);
        htmx.swap(part, fresh.outerHTML, { swapStyle: "morph" }, { contextElement: part });
        showWords();
        offline("");
        stale ||= "behind" in part.dataset;
      } catch {
        offline(LOST);
        stale = true;
        await pause(2000);
      }
      await pause(Number(part.dataset.pause ?? 150));
    }
    fetching = false;
  }

  // The server speaks every 15 seconds. A phone that has lost its Wi-Fi is not told so.
  function reconnectIn(seconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, seconds * 1000);
  }

  function hangUp() {
    source?.close();
    clearTimeout(watchdog);
  }

  function connect() {
    hangUp();
    // A browser opens only six connections to a server, so a hidden tab gives its own up.
    if (document.hidden || !part.isConnected) return;
    source = new EventSource(part.dataset.changes ?? `/changes/${part.dataset.live}`);
    reconnectIn(10);
    source.addEventListener("quiet", () => reconnectIn(35));
    source.addEventListener("words", ({ data }) => { reconnectIn(35); told = JSON.parse(data); showWords(); });
    source.onmessage = () => { reconnectIn(35); refresh(); };
    source.onerror = () => {
      hangUp();
      watchdog = setTimeout(() => { offline(LOST); connect(); }, 1500);
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => offline(LOST));
  addEventListener("pagehide", hangUp);
  // A form's reply can be older than a refresh that overtook it.
  document.addEventListener("htmx:afterRequest", refresh);
  part.addEventListener("refresh", refresh);
  connect();
}

// One live part may come and go within another.
const liveParts = new WeakSet();
const findLiveParts = () => document.querySelectorAll("[data-live]").forEach(keepLive);
findLiveParts();
document.addEventListener("htmx:afterSwap", findLiveParts);

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    const message = warningOf("The server did not answer. If nothing has changed, do that again.");
    document.getElementById("messages").replaceChildren(message);
  });
}

const deadlines = new WeakMap();
function countDown() {
  for (const clock of document.querySelectorAll("[data-ms-left]")) {
    const given = clock.dataset.msLeft;
    if (deadlines.get(clock)?.given !== given) deadlines.set(clock, { given, ends: Date.now() + Number(given) });
    const left = Math.max(0, Math.ceil((deadlines.get(clock).ends - Date.now()) / 1000));
    const minutes = Math.floor(left / 60);
    const words = minutes < 120 ? `${minutes}:${String(left % 60).padStart(2, "0")}` : `${Math.floor(minutes / 60)} hours`;
    if (clock.textContent !== words) clock.textContent = words;
  }
}
countDown();
setInterval(countDown, 250);
document.addEventListener("htmx:afterSwap", countDown);

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-ask]")?.dataset.ask;
  if (question && !confirm(question)) event.preventDefault();
  if (event.target.closest("[data-print]")) print();
}, true);

// A phone's number pad has no minus sign.
document.addEventListener("click", ({ target }) => {
  const box = target.form?.elements[target.dataset.minus];
  if (!box) return;
  box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : `-${box.value}`;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

// After a refusal the address is the form's, which cannot be reloaded or shared.
const refusal = document.querySelector(".message.refused");
if (refusal) {
  history.replaceState(null, "", here);
  const field = document.querySelector("[aria-invalid=true]");
  field?.closest("details")?.setAttribute("open", "");
  (field ?? refusal).focus();
}

const linked = document.getElementById(location.hash.slice(1));
if (linked?.matches("details")) linked.open = true;

// `meldhall serve --open` adds this to the administrator's link.
if (location.hash === "#now") document.getElementById("at-once")?.submit();
