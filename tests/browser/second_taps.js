// For test_second_taps.py. The page's timers run, but the time that it reads is `now`.
window.now = 0;
performance.now = () => now;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });

const CONTROLS = 'button, a, [role="button"]';
const BUTTONS = 'button, a.button, g[role="button"]';
const ask = fetch.bind(window);
const changesSent = [];
let waiting = 0;

// With `replies` set, each request is answered as it first was, so a screen can be met again.
window.replies = null;
window.fetch = async (request) => {
  const name = `${request.method} ${request.url}`;
  if (request.method !== "GET" && !name.includes("/coach/")) changesSent.push(name);
  waiting++;
  try {
    const reply = replies?.[name] ?? (await ask(request));
    await reply.clone().text();
    if (replies) replies[name] = reply;
    return reply.clone();
  } finally {
    waiting--;
  }
};
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
  if ("seq" in JSON.parse(text)) changesSent.push(text);
  send.call(this, text);
};

async function until(look, what) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; ) {
    await new Promise((go) => setTimeout(go, 4));
    const found = look();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${what}`);
}

window.settle = async () => {
  // A wait for an opponent has no end.
  const isBusy = (sign) => !(sign.matches(".loading") && sign.textContent.includes("opponent"));
  const signs = () => [...document.querySelectorAll('[data-busy="true"], .loading')];
  const isCalm = () => !waiting && !signs().some(isBusy);
  for (let times = 0; times < 3; times++) await until(isCalm, "calm");
};

const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
const usable = (within) =>
  [...document.querySelectorAll(`:is(${within}, :is(${within}) *):is(${BUTTONS})`)].filter(
    (control) => control.checkVisibility() && !control.matches(':disabled, [aria-disabled="true"]'),
  );
const buttonNamed = (name) => usable("body").findLast((control) => nameOf(control) === name);

/** Opens a page, or a new match, and presses points and buttons at leisure. */
async function arrive({ address, match, then = [], within }) {
  if (match) {
    const headers = { "Content-Type": "application/json" };
    const made = await ask("/api/matches", { method: "POST", headers, body: JSON.stringify(match) });
    address = `/match/${(await made.json()).id}`;
  }
  for (const step of ["/nowhere", address]) {
    const before = document.querySelector("main");
    history.pushState(null, "", step);
    dispatchEvent(new PopStateEvent("popstate"));
    await until(() => !before?.isConnected && document.querySelector("main"), step);
  }
  for (const name of then) {
    const find = () => document.querySelector(`.place[data-point="${name}"]`) ?? buttonNamed(name);
    await settle();
    const control = await until(find, name);
    now += 5000;
    control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  }
  await settle();
  const turn = '.play-main[aria-disabled="false"], .place[data-targets]';
  await until(() => usable(within).length && (!match || document.querySelector(turn)), within);
  now += 5000;
}

/** The control that heard the tap, if one did. */
function tapAt(clientX, clientY) {
  const target = document.elementFromPoint(clientX, clientY);
  let heard = null;
  const hear = () => (heard = target.closest(CONTROLS));
  document.addEventListener("click", hear, true);
  const tap = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
  target.dispatchEvent(new MouseEvent("click", tap));
  document.removeEventListener("click", hear, true);
  return heard;
}

/** For each button of the screen, what second taps after these gaps did that they should not. */
window.tapEachTwice = async ([screen, gaps]) => {
  const harm = {};
  for (let index = 0, count = 1; index < count; index++) {
    await arrive(screen);
    const buttons = usable(screen.within);
    const button = buttons[index];
    count = buttons.length;
    if (!button) break; // a list that was still loading can end up shorter
    button.scrollIntoView({ block: "center" });
    const { x, y, width, height } = button.getBoundingClientRect();
    const spot = [x + width * 0.4, y + height / 2];
    const [name, start] = [nameOf(button), now];
    const found = (harm[name] ??= []);
    if (tapAt(...spot) !== button) found.push("the first tap was not heard");
    if (screen.answer) await until(() => buttonNamed(screen.answer), screen.answer);
    await settle();
    for (const gap of gaps) {
      now = start + gap;
      const before = changesSent.length;
      const heard = tapAt(...spot);
      if (!heard || heard.matches('[aria-disabled="true"]')) continue;
      const heardName = nameOf(heard);
      const isOther = heard.dataset.pace !== "free" && (heard !== button || heardName !== name);
      await settle();
      if (changesSent.length > before) found.push(`${gap} ms: sent ${changesSent.at(-1)}`);
      else if (isOther) found.push(`${gap} ms: pressed ${heardName}`);
    }
  }
  return harm;
};
