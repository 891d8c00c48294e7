// A small pinochle bot for Node 18 or later, with no dependencies.
//   MELDHALL_URL=http://127.0.0.1:8000 MELDHALL_TOKEN=mh_... node my_bot.mjs

const server = process.env.MELDHALL_URL ?? "http://127.0.0.1:8000";
const headers = { Authorization: `Bearer ${process.env.MELDHALL_TOKEN}` };

function choose(view) {
  const length = (suit) => view.hand.filter((card) => card[1] === suit).length;
  const rank = (card) => "9JQKTA".indexOf(card[0]);
  if (view.phase === "trump") {
    const suits = view.legal.filter((move) => move.type === "trump");
    return suits.sort((a, b) => length(b.suit) - length(a.suit))[0];
  }
  if (view.phase === "play") {
    const plays = view.legal.filter((move) => move.type === "play");
    plays.sort((a, b) => rank(a.card) - rank(b.card));
    return plays.find((move) => move.card[0] === "A") ?? plays[0];
  }
  return view.legal[0];
}

// Both requests are safe to send again, so an outage is simply waited out.
async function send(path, body) {
  for (;;) {
    try {
      const signal = AbortSignal.timeout(60_000);
      const post = body && { method: "POST", body: JSON.stringify(body) };
      const reply = await fetch(server + path, { headers, signal, ...post });
      if (reply.status < 500 && reply.status !== 429) return await reply.json();
    } catch (error) {
      console.error(`Cannot reach ${server}: ${error.cause?.message ?? error.message}`);
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

async function move(view) {
  const reply = await send(`/v1/games/${view.game}/moves`, { turn: view.turn, move: choose(view) });
  // 409 means that the game went on without this move, as when the clock made one.
  if (reply.code && reply.status !== 409) throw new Error(`${reply.detail}\n${JSON.stringify(view)}`);
}

for (let after = ""; ; ) {
  const turns = await send(`/v1/turns?wait=20${after}`);
  if (turns.code) throw new Error(turns.detail);
  after = `&after=${turns.next}`;
  for (const view of turns.items) {
    if (view.legal.length) move(view);
    else if (view.phase === "over") console.log(view.game, view.seat, JSON.stringify(view.scores));
  }
}
