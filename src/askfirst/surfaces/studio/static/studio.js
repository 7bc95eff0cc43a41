// Asks whether the files or the answers have changed, and replaces the parts of the page that have.

const PAUSE_MS = 400;
const frame = document.querySelector("iframe");
const link = document.querySelector("#link");
const shown = document.body.dataset;
const live = (page) => [...page.querySelectorAll("[data-live]")];
const served = new Map(live(document).map((part) => [part.id, part.innerHTML]));

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new RangeError(response.status);
  return response.text();
}

// What is open, typed and focused outlasts the replacement.
function replace(part, next) {
  const focused = document.activeElement;
  const kept = [...part.querySelectorAll("details, input[id]")];
  part.replaceChildren(...next.childNodes);
  for (const old of kept) {
    const now = document.getElementById(old.id);
    if (now && old.matches("details")) now.open = old.open;
    else if (now && old.value !== old.defaultValue) now.value = old.value;
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

async function refresh(options) {
  const page = new DOMParser().parseFromString(await fetched(location.href, options), "text/html");
  for (const next of live(page)) {
    if (served.get(next.id) === next.innerHTML) continue;
    served.set(next.id, next.innerHTML);
    replace(document.getElementById(next.id), next);
  }
  const { stamp, trial } = page.body.dataset;
  if (trial !== shown.trial) {
    frame.hidden = !trial;
    // After an edit the frame stays on its question, which may be the very one being reworded.
    const stays = shown.trial && !options && frame.contentDocument;
    stays ? frame.contentWindow.location.reload() : frame.contentWindow.location.replace("/try/");
  }
  Object.assign(shown, { stamp, trial });
  document.title = page.title;
}

// One request at a time, so that an old page never replaces a newer one.
let queue = Promise.resolve();
function inTurn(work) {
  queue = queue.then(async () => {
    const slow = setTimeout(() => (link.textContent ||= "Checking…"), 500);
    try {
      await work();
      link.textContent = link.className = "";
    } catch (error) {
      const cause = error instanceof RangeError ? "failed; its terminal says why" : "has stopped";
      link.textContent = `This page is out of date: the studio ${cause}.`;
      link.className = "bad";
    }
    clearTimeout(slow);
  });
  return queue;
}

addEventListener("click", (event) => {
  const box = event.target.closest("a.box");
  if (!box || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.replaceState(null, "", box.href);
  inTurn(async () => {
    await refresh();
    document.querySelector(".tree .box").focus({ preventScroll: true });
    document.querySelector("#graph").scrollIntoView();
  });
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  inTurn(async () => {
    await refresh({ method: "POST", body });
    if (document.querySelector("#notice .bad")) return;
    for (const form of document.forms) if (body.has("keep") || form.id !== "keep") form.reset();
  });
});

for (;;) {
  await new Promise((resume) => setTimeout(resume, link.className ? 5 * PAUSE_MS : PAUSE_MS));
  await inTurn(async () => (await fetched("/stamp")) === shown.stamp || refresh());
}
