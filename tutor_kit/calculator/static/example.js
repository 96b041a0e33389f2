// A worked example's form, and the calculator. display/templates/example.html has their markup.
//
// What works the numbers out is an `engine`: Python in the page, or Jupyter's kernel. It has
// prepare(), and solve(request, {signal, onLoading, onRunning}), which resolves to what
// calculator/working.py replies, or rejects with an error whose `reason` names a message.
globalThis.TutorExample = (() => {
  const MAX_ROWS = 12; // that a box grows to
  const failure = (reason) => Object.assign(new Error(reason), { reason });

  function fit(box) {
    const lines = box.value.split("\n");
    const longest = Math.max(...lines.map((line) => line.replaceAll("\t", "    ").length));
    box.style.width = `calc(${Math.max(longest, box.dataset.depth ? 10 : 5) + 2}ch + 1em)`;
    if (box.dataset.depth) box.rows = Math.min(lines.length, MAX_ROWS);
  }

  // Hides the working and reveals it a step at a time. Returns a function to call on new working.
  function stepThrough(form, say, onChange) {
    const button = (action) => form.querySelector(`[data-action=${action}]`);
    const working = form.querySelector("[data-role=working]");
    const steps = () => [...working.querySelectorAll("li")];
    let shown = form.hasAttribute("data-stepping") ? 0 : Infinity;

    function show(count) {
      const focused = ["next", "all", "hide"].some((action) => button(action) === document.activeElement);
      const total = steps().length;
      const stepping = count < total;
      shown = stepping ? count : Infinity;
      form.toggleAttribute("data-stepping", stepping);
      for (const [i, step] of steps().entries()) step.toggleAttribute("data-shown", i < shown);
      button("next").hidden = button("all").hidden = !stepping;
      button("hide").hidden = shown === 0;
      form.querySelector("[data-role=shown]").textContent = stepping ? say("shown", { shown, total }) : "";
      // The button that was pressed may be gone, and one more press must not hide the working.
      if (focused) (stepping ? button("next") : working).focus({ preventScroll: true });
      onChange();
    }

    button("next").onclick = () => {
      const revealed = steps()[shown];
      show(shown + 1);
      (shown === Infinity ? revealed : button("next")).scrollIntoView({ block: "nearest" });
    };
    button("all").onclick = () => show(Infinity);
    button("hide").onclick = () => show(0);
    show(shown);
    return () => show(shown === Infinity ? shown : 0);
  }

  function setUpForm(form, engine, say) {
    const part = (role) => form.querySelector(`[data-role=${role}]`);
    const button = (action) => form.querySelector(`[data-action=${action}]`);
    const boxes = [...form.querySelectorAll("textarea, input[type=text]")];
    const choices = [...form.querySelectorAll("[data-choice]")];
    const boxOf = (choice) => choice.parentElement.querySelector("input");
    const request = () => ({
      name: form.dataset.example,
      fields: Object.fromEntries(boxes.map((box) => [box.name, box.value])),
      layout: form.elements.layout?.value ?? "rows",
    });
    const [working, status] = [part("working"), part("status")];
    const book = { request: JSON.stringify(request()), html: working.innerHTML };
    const announce = () => form.dispatchEvent(new Event("tutor-example", { bubbles: true }));
    const restartSteps = stepThrough(form, say, announce);
    const printed = Object.assign(document.createElement("div"), { className: "tutor-example-printed" });
    let displayed = book.request; // the request that the working in view answers
    let running = null; // the AbortController of the calculation under way

    // Brings all but the working into line with the fields.
    function refresh() {
      const typed = JSON.stringify(request());
      boxes.forEach(fit);
      for (const choice of choices) {
        choice.ariaPressed = boxOf(choice).value.trim().toLowerCase() === choice.dataset.choice.toLowerCase();
      }
      button("reset").hidden = typed === book.request && displayed === book.request;
      form.toggleAttribute("data-stale", typed !== displayed);
      form.toggleAttribute("data-changed", displayed !== book.request);
      if (part("changed")) part("changed").hidden = displayed === book.request;
      announce();
    }

    function clear() {
      running?.abort();
      running = null;
      delete form.dataset.status;
      button("stop").hidden = true;
      status.textContent = "";
      for (const problem of form.querySelectorAll("[data-role=problem]")) problem.textContent = "";
      for (const box of boxes) box.ariaInvalid = null;
    }

    function display(html, asked) {
      working.innerHTML = html;
      displayed = JSON.stringify(asked);
      printed.innerHTML = displayed === book.request ? "" : book.html;
      restartSteps();
      refresh();
    }

    function complain({ error, argument }) {
      const box = boxes.find(({ name }) => name === argument);
      if (box) box.ariaInvalid = true;
      (box?.closest("div").querySelector("[data-role=problem]") ?? status).textContent = error;
    }

    function edited() {
      clear();
      refresh();
      if (form.hasAttribute("data-stale")) status.textContent = say("stale");
      engine.prepare();
    }

    async function run() {
      if (running) return; // an edit would have ended it
      clear();
      const own = new AbortController();
      running = own;
      const asked = request();
      const tell = (...message) => {
        if (running === own) status.textContent = say(...message);
      };
      const listeners = {
        signal: own.signal,
        onRunning: () => tell("running"),
        onLoading: ({ done, total }) =>
          tell(done < total ? "loading" : "starting", { done: done.toFixed(1), total: total.toFixed(1) }),
      };
      form.dataset.status = "running";
      button("stop").hidden = false;
      tell("running");
      let reply = { html: book.html };
      try {
        if (JSON.stringify(asked) !== book.request) reply = await engine.solve(asked, listeners);
      } catch (error) {
        if (error.cause || !error.reason) console.warn(error.cause ?? error);
        reply = { error: say(error.reason ?? "unsupported") };
      }
      if (running !== own) return; // the reader has moved on
      running = null;
      if (document.activeElement === button("stop")) button("run").focus();
      button("stop").hidden = true;
      status.textContent = reply.error ? "" : say("done");
      if (reply.error) complain(reply);
      else display(reply.html, asked);
      form.dataset.status = reply.error ? "error" : "done";
    }

    function reset() {
      form.reset();
      clear();
      display(book.html, request());
      button("run").focus();
    }

    // In a table, Enter starts a row, so there it takes Ctrl or ⌘ to work the numbers out.
    function pressed(event) {
      if (event.key !== "Enter" || event.isComposing || !boxes.includes(event.target)) return;
      event.stopPropagation(); // or Jupyter would run the cell
      if (event.target.dataset.depth === "2" && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      run();
    }

    for (const choice of choices) {
      choice.onclick = () => {
        boxOf(choice).value = choice.dataset.choice;
        edited();
        run();
      };
    }
    form.oninput = edited;
    form.onchange = ({ target }) => target.type === "radio" && run();
    form.onkeydown = pressed;
    form.onsubmit = (event) => {
      event.preventDefault();
      run();
    };
    button("stop").onclick = () => running?.abort();
    button("reset").onclick = reset;
    form.toggleAttribute("data-lm-suppress-shortcuts", true); // JupyterLab leaves its keys alone
    working.after(printed);
    refresh();
  }

  // The address is calculator.html?example=svd&X=3+2;2+3, and may add layout=columns and hidden=1.
  function addressOf(form) {
    const query = new URLSearchParams({ example: form.dataset.example });
    for (const [name, text] of new FormData(form)) query.set(name, text.replace(/\r?\n/g, ";"));
    if (query.get("layout") === "rows") query.delete("layout");
    if (form.hasAttribute("data-stepping")) query.set("hidden", "1");
    return `?${query}`.replaceAll("%3B", ";").replaceAll("%2F", "/");
  }

  function fillFromAddress(form, query) {
    for (const box of form.querySelectorAll("textarea, input[type=text]")) {
      const text = query.get(box.name) ?? box.value;
      box.value = box.dataset.depth === "2" ? text.replace(/; */g, "\n") : text;
    }
    if (form.elements.layout) form.elements.layout.value = query.get("layout");
    if (query.has("hidden")) form.querySelector("[data-action=hide]").click();
    form.querySelector("[data-action=run]").click();
  }

  function setUpCalculator(root, say, hasAddress) {
    const menu = root.querySelector("select");
    const [large, copy] = ["large", "copy"].map((action) => root.querySelector(`[data-action=${action}]`));
    const forms = [...root.querySelectorAll("form")];
    const chosen = () => forms[menu.selectedIndex];

    function tell(key) {
      chosen().querySelector("[data-role=status]").textContent = say(key);
    }

    function choose() {
      for (const form of forms) form.hidden = form !== chosen();
    }

    function enlarge(on) {
      root.toggleAttribute("data-large", on);
      large.ariaPressed = on;
      if (on)
        root.requestFullscreen?.().catch(() => {}); // large type is of use without it
      else if (document.fullscreenElement === root) document.exitFullscreen();
    }

    menu.addEventListener("change", choose);
    large.ariaPressed = false;
    large.onclick = () => enlarge(!root.hasAttribute("data-large"));
    root.onfullscreenchange = () => document.fullscreenElement || enlarge(false);
    copy.hidden = !hasAddress;
    if (!hasAddress) return;

    function remember() {
      const address = addressOf(chosen());
      if (address !== location.search) history.replaceState(history.state, "", address);
    }

    copy.onclick = async () => {
      remember();
      try {
        await navigator.clipboard.writeText(location.href);
        tell("copied");
      } catch {
        tell("not_copied");
      }
    };
    const query = new URLSearchParams(location.search);
    if (forms.some((form) => form.dataset.example === query.get("example"))) {
      menu.value = query.get("example");
      choose();
      fillFromAddress(chosen(), query);
      root.scrollIntoView();
    } else if (query.has("example")) tell("unknown");
    menu.addEventListener("change", remember);
    root.addEventListener("tutor-example", remember);
    for (const twin of document.querySelectorAll("a.tutor-twin")) {
      twin.addEventListener("click", () => {
        twin.search = location.search;
      }); // the other edition opens with the same numbers
    }
  }

  function setUp(root, engine, { hasAddress }) {
    const words = JSON.parse(root.dataset.words);
    const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
    for (const form of root.querySelectorAll("form")) setUpForm(form, engine, say);
    if (root.matches(".tutor-calculator")) setUpCalculator(root, say, hasAddress);
  }

  // On the site. A page that was built without the runtime has no TutorPython.
  function onSite(root) {
    const engine = {
      prepare: () => globalThis.TutorPython?.examples.prepare(),
      solve: (...given) => globalThis.TutorPython?.examples.run(...given) ?? Promise.reject(failure("no_runtime")),
    };
    setUp(root, engine, { hasAddress: true });
  }

  // In Jupyter, anywidget calls this.
  function render({ model, el }) {
    const waiting = new Map();
    const solve = (request, { signal }) =>
      new Promise((resolve, reject) => {
        const id = Math.random(); // another view of the same widget hears the replies too
        waiting.set(id, (reply) => (reply ? resolve(reply) : reject(failure("crashed"))));
        signal.onabort = () => reject(failure("stopped"));
        model.send({ id, request });
      });
    model.on("msg:custom", ({ id, reply }) => {
      waiting.get(id)?.(reply);
      waiting.delete(id);
    });
    el.innerHTML = model.get("html");
    setUp(el.firstElementChild, { prepare() {}, solve }, { hasAddress: false });
  }

  // This comes after every deferred script, and is long past when Jupyter loads a widget.
  addEventListener("DOMContentLoaded", () => document.querySelectorAll(".tutor-examples").forEach(onSite));
  return { inJupyter: { render } };
})();
