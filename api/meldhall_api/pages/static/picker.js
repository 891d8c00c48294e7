// Tapping in a hand. The picker writes an ordinary record into its form's box, and the server
// judges that. All that it knows of pinochle is who wins a trick.
"use strict";

const RANKS = "ATKQJ9";
const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };
const CARD = "[ATKQJ9?][SHDC]|\\?\\?";
const CARDS = `((?:(?:${CARD})(?: |$))+)$`;
const TRICK_LINE = new RegExp(`^(?:(\\d+)\\. )?(?:([NESW]): )?${CARDS}`);
const HOLDS_LINE = new RegExp(`^Holds ([NESW]): ${CARDS}`);
// Lines that the picker has no buttons for, and keeps as they are.
const KEPT_LINE = /^(#\s|(Title|Event|Date|Players|Dealer|Deal .|Widow|Bids|Contract|Pass|Return|Bury|Meld( .)?|Call|Score):)/;

const emptyHand = () => ({ trump: null, tricks: [{ leader: null, cards: [] }], holds: {}, figures: {}, kept: [] });
const clockwise = (seats, leader) => [...seats, ...seats].slice(seats.indexOf(leader)).slice(0, seats.length);

// The place of the winning card, or null if that hangs on a forgotten one.
function winningPlace(cards, trump) {
  if (!trump || cards.includes("??")) return null;
  const suit = cards.some((card) => card[1] === trump) ? trump : cards[0][1];
  const rivals = cards.filter((card) => card[1] === suit);
  if (rivals.length > 1 && rivals.includes(`?${suit}`)) return null;
  return cards.indexOf(rivals.sort((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]))[0]);
}

// Each trick's leader and winner. A trick has a `leader` of its own only if somebody chose one.
function followPlay(hand, { seats }) {
  let due = null;
  return hand.tricks.map((trick) => {
    const leader = trick.leader ?? due;
    const place = leader && trick.cards.length === seats.length ? winningPlace(trick.cards, hand.trump) : null;
    due = place === null ? null : clockwise(seats, leader)[place];
    return { leader, winner: due };
  });
}

function writeHand(hand, game) {
  const play = followPlay(hand, game);
  const lines = [...hand.kept];
  const bySide = (name) => {
    const given = game.sides.filter((side) => hand.figures[`${name} ${side}`]);
    if (given.length) lines.push(`${name}: ${given.map((side) => `${side} ${hand.figures[`${name} ${side}`]}`).join(", ")}`);
  };
  if (hand.figures.Contract && play[0].leader) lines.push(`Contract: ${play[0].leader} ${hand.figures.Contract}`);
  if (hand.trump) lines.push(`Trump: ${hand.trump}`);
  bySide("Meld");
  hand.tricks.forEach(({ cards }, index) => {
    const leader = play[index].leader;
    if (cards.some((card) => card !== "??") || (leader && cards.length)) {
      lines.push(`${index + 1}. ${leader ? `${leader}: ` : ""}${cards.join(" ")}`);
    }
  });
  for (const seat of game.seats) if (hand.holds[seat]?.length) lines.push(`Holds ${seat}: ${hand.holds[seat].join(" ")}`);
  bySide("Score");
  return lines.map((line) => `${line}\n`).join("");
}

// Null unless the text is in the picker's own form. Anything else is for the server to read.
function readHand(text, game) {
  const hand = { ...emptyHand(), tricks: [] };
  const lines = text.split("\n").map((line) => line.trim()).filter((line) => line && line !== "Tricks:");
  const whole = lines.filter((line) => TRICK_LINE.test(line)).length === game.tricks;
  const forgotten = (cards) => [...cards, ...Array(game.seats.length - cards.length).fill("??")];
  for (const line of lines) {
    const [trick, holds, trump] = [TRICK_LINE, HOLDS_LINE, /^Trump: ([SHDC])$/].map((form) => line.match(form));
    if (trick) {
      const [number, cards] = [Number(trick[1] ?? (whole ? hand.tricks.length + 1 : 0)), trick[3].split(" ")];
      if (number <= hand.tricks.length || number > game.tricks || cards.length > game.seats.length) return null;
      if (trick[2] && !game.seats.includes(trick[2])) return null;
      while (hand.tricks.length < number - 1) hand.tricks.push({ leader: null, cards: forgotten([]) });
      hand.tricks.push({ leader: trick[2] ?? null, cards });
    } else if (holds && game.seats.includes(holds[1]) && !hand.holds[holds[1]]) hand.holds[holds[1]] = holds[2].split(" ");
    else if (trump && !hand.trump) hand.trump = trump[1];
    else if (KEPT_LINE.test(line)) hand.kept.push(line);
    else return null;
  }
  if (!hand.tricks.length) hand.tricks = emptyHand().tricks;
  // A leader who won the trick before is not a choice, and follows if that trick is changed.
  followPlay(hand, game).forEach(({ winner }, index) => {
    const next = hand.tricks[index + 1];
    if (next?.leader === winner) next.leader = null;
  });
  hand.kept = hand.kept.filter((line) => !takeFigures(hand, line, game));
  return hand;
}

// Whether the line is one that the picker's boxes for figures can hold.
function takeFigures(hand, line, { sides }) {
  const [name, value = ""] = line.split(": ");
  const pairs = value.split(", ").map((pair) => pair.split(" "));
  const owners = { Contract: [hand.tricks[0].leader], Meld: sides, Score: sides }[name] ?? [];
  if (!pairs.every((pair) => pair.length === 2 && owners.includes(pair[0]))) return false;
  for (const [who, figure] of pairs) hand.figures[name === "Contract" ? name : `${name} ${who}`] = figure;
  return true;
}

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

function pickCards(picker) {
  const form = picker.closest("form");
  const box = form.elements.record;
  const part = (name) => picker.querySelector(`[data-part="${name}"]`);
  const keys = () => [...picker.querySelectorAll("[data-card]")];
  const games = JSON.parse(picker.dataset.games);
  const rules = () => form.elements.rules?.value ?? Object.keys(games)[0];
  let game, hand, earlier, written, verdict = [], judging, stale;
  // Where the next card goes: a `trick` or a `seat`'s hand, and a `place`. `asking` is for a seat.
  let cursor, asking;

  function toNextCard() {
    const last = hand.tricks[hand.tricks.length - 1];
    if (last.cards.length === game.seats.length && hand.tricks.length < game.tricks) hand.tricks.push({ leader: null, cards: [] });
    // A change of card can leave an earlier trick with no leader, and that is asked for first.
    const play = followPlay(hand, game);
    const unled = hand.tricks.findIndex(({ cards }, index) => !play[index].leader && cards.some((card) => card !== "??"));
    const trick = unled < 0 ? hand.tricks.length - 1 : unled;
    cursor = { trick, place: hand.tricks[trick].cards.length };
  }
  const row = () => (cursor.seat ? (hand.holds[cursor.seat] ??= []) : hand.tricks[cursor.trick].cards);
  const isFull = () => !cursor.seat && cursor.place === game.seats.length;

  function load() {
    game = games[rules()];
    hand = readHand(box.value, game);
    [earlier, asking, written] = [[], null, box.value];
    if (hand) toNextCard();
    else form.querySelector(".as-text").open = true;
    drawFigures();
    draw();
    judge();
  }

  function save() {
    box.value = written = writeHand(hand, game);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    judge();
  }

  function change(edit) {
    earlier.push(JSON.stringify([hand, cursor]));
    edit();
    save();
  }

  function put(card) {
    change(() => {
      if (cursor.seat && card === "??") row().splice(cursor.place, 1);
      else row()[cursor.place] = card;
      if (cursor.seat) cursor.place = row().length;
      else toNextCard();
    });
  }

  const actions = {
    card: put,
    trump: (suit) => change(() => { hand.trump = suit; }),
    seat(seat) {
      if (asking === "holder") cursor = { seat, place: hand.holds[seat]?.length ?? 0 };
      else {
        change(() => {
          hand.tricks[cursor.trick].leader = seat;
          if (!asking) toNextCard();
        });
      }
      asking = null;
    },
    slot(where) {
      const [owner, place] = where.split(" ");
      cursor = owner in SEAT_NAMES ? { seat: owner, place: Number(place) } : { trick: Number(owner), place: Number(place) };
      asking = null;
    },
    do(what) {
      const was = asking;
      asking = null;
      if (what === "leader") asking = was ? null : what;
      else if (what === "holder" && !cursor.seat && was !== what) asking = what;
      else if (what === "holder") toNextCard();
      else if (what === "skip") {
        change(() => {
          row().push(...Array(game.seats.length - row().length).fill("??"));
          toNextCard();
        });
      } else if (what === "undo") {
        const figures = hand.figures;
        [hand, cursor] = JSON.parse(earlier.pop());
        hand.figures = figures;
        save();
      } else if (confirm("Clear this hand and start again?")) {
        hand = emptyHand();
        save();
        load();
      }
    },
  };

  function slot(owner, place, card, seat, label) {
    const key = keys().find((each) => each.dataset.card === card);
    const current = !asking && place === cursor.place && String(owner) === String(cursor.seat ?? cursor.trick);
    const name = key?.getAttribute("aria-label") ?? (card ? "a forgotten card" : "the next card");
    const face = card && card !== "??" ? key.firstElementChild.cloneNode(true) : element("span", { class: "face" }, card ? "?" : "");
    const where = `${owner in SEAT_NAMES ? "In hand" : `Trick ${owner + 1}`}, ${SEAT_NAMES[seat] ?? `card ${place + 1}`}`;
    const attributes = { type: "button", "data-slot": `${owner} ${place}`, "aria-label": `${where}: ${name}`, "aria-current": current && "true" };
    return element("button", attributes, ...(label ? [element("small", {}, label)] : []), face);
  }

  function trickSlots(index, { leader, winner }, short) {
    const { cards } = hand.tricks[index];
    return game.seats.map((_, place) => {
      const seat = leader && clockwise(game.seats, leader)[place];
      const made = slot(index, place, cards[place], seat, (short ? seat : SEAT_NAMES[seat]) ?? "");
      made.disabled = place > cards.length;
      made.classList.toggle("won", Boolean(seat) && seat === winner);
      return made;
    });
  }

  const heldSlots = (seat) => [...(hand.holds[seat] ?? []), null].map((card, place) => slot(seat, place, card, seat));

  function prompt(play, needsLeader) {
    if (!hand.trump) return "First tap trump, above.";
    if (asking === "holder") return "Whose cards?";
    if (needsLeader) return `Who led trick ${cursor.trick + 1}?`;
    if (cursor.seat) return `${SEAT_NAMES[cursor.seat]} still holds:`;
    if (isFull()) return "That is the whole hand.";
    const { leader } = play[cursor.trick];
    const name = SEAT_NAMES[clockwise(game.seats, leader)[cursor.place]];
    return `Trick ${cursor.trick + 1}: ${name} ${cursor.place ? "played" : "led"}…`;
  }

  function draw() {
    picker.hidden = false;
    part("typed").hidden = Boolean(hand);
    part("tapping").hidden = part("so-far").hidden = !hand;
    if (!part("verdict").firstElementChild) part("verdict").replaceChildren(...verdict);
    if (!hand) return;
    const play = followPlay(hand, game);
    const needsLeader = asking === "leader" || (!asking && !cursor.seat && !play[cursor.trick].leader);
    const choosing = needsLeader || asking === "holder";
    const focused = document.activeElement?.dataset?.slot;
    part("prompt").textContent = prompt(play, needsLeader);
    part("seats").hidden = !choosing;
    part("strip").hidden = choosing;
    part("strip").classList.toggle("held", Boolean(cursor.seat));
    part("strip").replaceChildren(...(cursor.seat ? heldSlots(cursor.seat) : trickSlots(cursor.trick, play[cursor.trick])));
    if (cursor.seat) part("strip").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const button of part("seats").children) {
      Object.assign(button, { hidden: !game.seats.includes(button.dataset.seat), disabled: !hand.trump });
    }
    for (const button of picker.querySelectorAll("[data-trump]")) button.setAttribute("aria-pressed", button.dataset.trump === hand.trump);

    const used = [...hand.tricks.flatMap((trick) => trick.cards), ...Object.values(hand.holds).flat()];
    const waiting = !hand.trump || choosing || isFull();
    for (const key of keys()) {
      const { card } = key.dataset;
      const gone = card[0] === "?" ? 0 : used.filter((each) => each === card).length - (row()[cursor.place] === card);
      key.hidden = card[0] === "9" && !game.nines;
      key.disabled = waiting || gone >= game.copies;
      key.classList.toggle("spent", gone >= game.copies);
      if (card[0] !== "?") key.dataset.left = "•".repeat(Math.max(0, game.copies - gone));
    }
    const button = (what) => picker.querySelector(`[data-do="${what}"]`);
    picker.querySelector('[data-card="??"]').textContent = cursor.seat ? "Take out" : "Forgot it";
    button("undo").disabled = !earlier.length;
    button("skip").disabled = !hand.trump || Boolean(cursor.seat) || row().length === game.seats.length;
    button("leader").hidden = Boolean(cursor.seat) || (choosing && asking !== "leader");
    button("holder").textContent = cursor.seat || asking === "holder" ? "Back to tricks" : "Still in hand";

    const line = (name, slots) => element("li", {}, element("b", {}, name), element("span", { class: "slots" }, ...slots));
    part("rows").replaceChildren(
      ...hand.tricks.map((_, index) => line(index + 1, trickSlots(index, play[index], true))),
      ...game.seats.filter((seat) => hand.holds[seat]?.length).map((seat) => line(seat, heldSlots(seat))),
    );
    if (focused) picker.querySelector(`[data-slot="${focused}"]`)?.focus({ preventScroll: true });
  }

  function drawFigures() {
    if (!hand) return;
    const names = [["Contract", "The bid"], ...["Meld", "Score"].flatMap((name) => game.sides.map((side) => [`${name} ${side}`, `${name}, ${side}`]))];
    const free = names.filter(([name]) => !hand.kept.some((line) => line.startsWith(`${name.split(" ")[0]}:`)));
    part("figures").replaceChildren(...free.map(([name, label]) => element(
      "label", { class: "field" }, element("span", { class: "label" }, label),
      // A score may need a minus sign, which a phone's number pad lacks.
      element("input", { class: "number", "data-figure": name, value: hand.figures[name] ?? "", inputmode: !name.startsWith("Score") && "numeric", autocomplete: "off" }),
    )));
  }

  // One request at a time, and always one for the latest record.
  async function judge() {
    stale = true;
    if (judging) return;
    judging = true;
    part("verdict").setAttribute("aria-busy", "true");
    while (stale) {
      await pause(200);
      stale = false;
      const begun = hand ? hand.tricks.some((trick) => trick.cards.some((card) => card !== "??")) : box.value.trim();
      const request = () => ["/audits/verdict", { method: "POST", body: new URLSearchParams({ record: box.value, rules: rules() }) }];
      const reply = begun && (await untilAnswered(request, "The cards are kept, and will be judged soon."));
      if (stale) continue;
      const fresh = [...((reply && reply.page.getElementById("verdict")?.children) || [])];
      // The same words again would be read out again.
      if (fresh.map((each) => each.outerHTML).join() !== verdict.map((each) => each.outerHTML).join()) {
        part("verdict").replaceChildren(...(verdict = fresh));
      }
    }
    judging = false;
    part("verdict").setAttribute("aria-busy", "false");
  }

  picker.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const name = button && Object.keys(actions).find((each) => each in button.dataset);
    if (!name) return;
    const fromBelow = part("rows").contains(button);
    actions[name](button.dataset[name]);
    draw();
    if (fromBelow || (name === "seat" && earlier.length < 3)) part("pad").scrollIntoView();
  });
  picker.addEventListener("input", ({ target }) => {
    hand.figures[target.dataset.figure] = target.value.trim();
    save();
  });
  // The hand is kept with this visit to the page, since a phone reloads at a pull of the thumb.
  // Safari refuses more than a hundred changes to the history in ten seconds.
  let keeping;
  function keep() {
    clearTimeout(keeping);
    keeping = setTimeout(() => history.replaceState({ picked: { record: box.value, rules: rules() } }, ""), 150);
  }
  box.addEventListener("input", () => {
    keep();
    if (box.value !== written) load();
  });
  form.elements.rules?.addEventListener("change", () => {
    keep();
    load();
  });
  form.addEventListener("submit", () => {
    clearTimeout(keeping);
    history.replaceState(null, "");
  });
  // A live page's refresh puts back the server's empty picker.
  document.addEventListener("htmx:afterSwap", () => {
    if (!picker.isConnected || !picker.hidden) return;
    drawFigures();
    draw();
  });
  // Going back restores the box without a word.
  addEventListener("pageshow", () => box.value === written || load());
  if (!box.value && !box.hasAttribute("aria-invalid")) form.querySelector(".as-text").open = false;
  if (history.state?.picked) {
    box.value = history.state.picked.record;
    if (form.elements.rules) form.elements.rules.value = history.state.picked.rules;
    picker.closest("details")?.setAttribute("open", "");
  }
  load();
}
document.querySelectorAll(".picker").forEach(pickCards);
