// What is typed in a form marked `data-keep` stays in this browser until the server has it.
// It is sent until it is answered, so the form must be safe to send twice. Its hidden fields say
// what the typist saw, and are kept with it, so that the server can refuse it if it is out of date.
"use strict";

{
  const KEPT_MS = 48 * 3600 * 1000;
  const mine = `meldhall ${document.body.dataset.viewer} `;

  // There is one draft, and one message in the outbox, for each address that is posted to.
  const read = (kind, action) => JSON.parse(localStorage.getItem(`${mine}${kind} ${action}`))?.value;
  const forget = (kind, action) => localStorage.removeItem(`${mine}${kind} ${action}`);
  const write = (kind, action, value) =>
    localStorage.setItem(`${mine}${kind} ${action}`, JSON.stringify({ value, expires: Date.now() + KEPT_MS }));

  const actionOf = (form) => form.getAttribute("action");
  const keptForms = (action) => [...document.querySelectorAll("form[data-keep]")].filter((form) => actionOf(form) === action);
  // A group is kept or dropped as a whole: one table's boxes on the desk, or else the form.
  const groupOf = (field) => field.closest("[data-group]") ?? field.form;
  const fieldsIn = (group) => [...group.querySelectorAll("input, select, textarea")].filter(({ name }) => name && name !== "_key");
  const isTicked = ({ type }) => type === "radio" || type === "checkbox";
  const isFilled = (field) => field.type !== "hidden" && (isTicked(field) ? field.checked : field.value.trim() !== "");
  const isTypedIn = (group) => fieldsIn(group).some((field) => isFilled(field) && "touched" in field.dataset);

  function draftOf(group) {
    const sent = fieldsIn(group).filter((field) => !isTicked(field) || field.checked);
    const values = (fields) => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    return {
      anchor: fieldsIn(group).find(({ type }) => type === "text" || type === "textarea")?.name,
      seen: values(sent.filter(({ type }) => type === "hidden")),
      typed: values(sent.filter(({ type }) => type !== "hidden")),
    };
  }

  function saveDrafts(action) {
    const groups = [...new Set(keptForms(action).flatMap(fieldsIn).map(groupOf))];
    // From the first figure typed, a refresh leaves alone what the typist saw.
    for (const group of groups) {
      for (const field of fieldsIn(group)) if (field.type === "hidden") field.toggleAttribute("data-touched", isTypedIn(group));
    }
    write("draft", action, groups.filter(isTypedIn).map(draftOf));
  }

  // True if that changed anything that can be seen.
  function putBack(group, { seen, typed }) {
    const changed = fieldsIn(group).filter((field) =>
      field.type !== "hidden" && (isTicked(field) ? !field.checked && typed[field.name] === field.value : field.value !== (typed[field.name] ?? field.value)));
    for (const field of changed) {
      if (isTicked(field)) field.checked = true;
      else field.value = typed[field.name];
      field.dataset.touched = "";
      field.closest("details")?.setAttribute("open", "");
    }
    for (const field of changed.length ? fieldsIn(group) : []) field.value = seen[field.name] ?? field.value;
    return changed.length > 0;
  }

  function restoreDrafts(action) {
    const fields = keptForms(action).flatMap(fieldsIn);
    let restored = false;
    for (const draft of read("draft", action) ?? []) {
      const anchor = fields.find(({ name }) => name === draft.anchor);
      if (anchor) restored = putBack(groupOf(anchor), draft) || restored;
      else say(`A table has changed since you typed ${Object.values(draft.typed).filter(Boolean).join(" and ")} for it, so that was not saved.`);
    }
    if (!restored) return;
    const discard = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Discard it" });
    discard.addEventListener("click", () => {
      forget("draft", action);
      forget("outbox", action);
      location.assign(here);
    });
    say("What you typed earlier is back in the boxes. It is not saved yet. ").append(discard);
  }

  function say(words) {
    const message = Object.assign(document.createElement("p"), { className: "message", textContent: words });
    return document.getElementById("messages").appendChild(message);
  }

  const delivering = new Set();

  async function deliver(action) {
    if (delivering.has(action)) return;
    delivering.add(action);
    document.body.dataset.sending = "";
    let body, reply;
    // The typist may save again while this waits, and then the newer figures go.
    do {
      reply = await untilAnswered(() => {
        body = read("outbox", action)?.body ?? body;
        return [action, { method: "POST", body: new URLSearchParams(body), headers: { "Meldhall-Refresh": "1" } }];
      }, "What you typed is kept, and will be sent as soon as it can be.");
    } while ((read("outbox", action)?.body ?? body) !== body);
    forget("outbox", action);
    delivering.delete(action);
    const sent = new URLSearchParams(body);
    if (!reply.redirected) return showRefusal(action, sent);
    const wasSent = ({ typed }) => Object.entries(typed).every(([name, value]) => sent.get(name)?.replace(/\r/g, "") === value);
    write("draft", action, (read("draft", action) ?? []).filter((draft) => !wasSent(draft)));
    location.assign(reply.url);
  }

  // A refusal changes nothing, so the browser can ask again, and show the page that says why.
  function showRefusal(action, sent) {
    const form = Object.assign(document.createElement("form"), { method: "post", action });
    for (const [name, value] of sent) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    document.body.appendChild(form).submit();
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches("[data-keep]")) saveDrafts(actionOf(target.form));
  });

  // This takes in a form that answers the server's question about a kept one.
  document.addEventListener("submit", (event) => {
    const form = event.target, action = actionOf(form);
    if (!keptForms(action).length) return;
    const body = new URLSearchParams(new FormData(form));
    if (pressed?.form === form && pressed.name) body.append(pressed.name, pressed.value);
    // A refresh gives the form a new key, and what is still waiting may in fact have arrived.
    body.set("_key", new URLSearchParams(read("outbox", action)?.body ?? body).get("_key"));
    write("outbox", action, { body: String(body), from: here });
    event.preventDefault();
    deliver(action);
  });

  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("meldhall ") && JSON.parse(localStorage.getItem(key)).expires < Date.now()) localStorage.removeItem(key);
  }
  for (const action of new Set([...document.querySelectorAll("form[data-keep]")].map(actionOf))) {
    const refused = keptForms(action).filter((form) => "refused" in form.dataset);
    for (const field of refused.flatMap(fieldsIn).filter(isFilled)) field.dataset.touched = "";
    if (!refused.length) restoreDrafts(action);
    saveDrafts(action);
  }
  // What an earlier visit left unsent goes from its own page or one above it, never a projector.
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(`${mine}outbox `))) {
    const action = key.slice(`${mine}outbox `.length);
    if (read("outbox", action).from.startsWith(here.split("?")[0])) deliver(action);
  }
}
