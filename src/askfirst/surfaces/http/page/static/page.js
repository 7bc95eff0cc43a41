// What the forms cannot do alone: show that a request is under way, print, and remember the
// interviews that were begun in this browser. The page works without it.

const MOST_REMEMBERED = 20;
const { root, interview, title } = document.body.dataset;
const home = new URL(root, location.href);
const key = `askfirst ${home.pathname}`;
const find = (selector) => document.querySelector(selector);

// A browser may refuse storage, as some do in a frame. Then nothing is remembered.
function quietly(work) {
  try {
    return work();
  } catch {
    return null;
  }
}
const remembered = () => quietly(() => JSON.parse(localStorage.getItem(key))) ?? [];
const remember = (list) => quietly(() => localStorage.setItem(key, JSON.stringify(list)));
const forget = (id) => remember(remembered().filter((each) => each.id !== id));

const begun = quietly(() => sessionStorage.getItem(key));
quietly(() => sessionStorage.removeItem(key));
if (begun && interview) {
  remember([{ id: interview, title, at: Date.now() }, ...remembered()].slice(0, MOST_REMEMBERED));
}
if (find("[data-gone]")) forget(find("[data-gone]").dataset.gone);

const recent = find("#recent");
// A link to an interview may also be the home page's address and `#id`.
if (recent && /^#[0-9a-f]{32}$/.test(location.hash)) location.replace(`interviews/${location.hash.slice(1)}`);
for (const each of recent ? remembered() : []) {
  const item = recent.querySelector("template").content.firstElementChild.cloneNode(true);
  Object.assign(item.querySelector("a"), { href: `interviews/${each.id}`, textContent: each.title });
  const style = { dateStyle: "long", timeStyle: "short" };
  item.querySelector("time").textContent = new Date(each.at).toLocaleString(document.documentElement.lang, style);
  item.querySelector("span").textContent = ` ${each.title}`;
  item.querySelector("button").onclick = () => {
    forget(each.id);
    item.remove();
    recent.hidden = !recent.querySelector("li");
    find(".services a")?.focus();
  };
  recent.querySelector("ul").append(item);
  recent.hidden = false;
}

const status = find("#status");
let sentAt = -Infinity;
addEventListener("submit", (event) => {
  // A second press within a moment is the same press.
  if (event.timeStamp - sentAt < 3000 || !navigator.onLine) event.preventDefault();
  status.textContent = navigator.onLine ? status.dataset.working : status.dataset.offline;
  status.className = navigator.onLine ? "working" : "offline";
  if (event.defaultPrevented) return;
  sentAt = event.timeStamp;
  if ("begins" in event.target.dataset) quietly(() => sessionStorage.setItem(key, "begun"));
  if ("forgets" in event.target.dataset) forget(interview);
});

// Going back shows the answers as they are now, and never sends a form again.
addEventListener("pageshow", (event) => event.persisted && location.reload());
history.replaceState(null, "", location.href);

// "None of these" and the other boxes exclude each other.
addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox" || target.name !== "pick" || !target.checked) return;
  for (const box of target.form.pick) if ((box.value === "none") !== (target.value === "none")) box.checked = false;
});

if (find("#print")) Object.assign(find("#print"), { hidden: false, onclick: () => print() });
