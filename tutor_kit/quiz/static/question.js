// One question that display/templates/question.html has drawn: its boxes, its verdict and its variants.
//
// `host` is the site (site/static/quiz.js) or Jupyter (display/question_widget.js). It has:
//   settings         what display/questions.py embeds for the whole page
//   progress         the work, from progress.js
//   change(patch)    stores a change to the work
//   refresh()        takes up what has been stored elsewhere
//   link(element)    makes a link to a page of the book work there
//   exercises        the stored code: saved(), restore(entries) and clear()
//
// Returns a function that marks the stored answer afresh.
globalThis.TutorQuestion = (root, host) => {
  const { settings, progress } = host;
  const [check, { fill, read }, words] = [TutorMark(settings), TutorRead(settings), settings.words.question];
  const [id, section] = [root.dataset.question, root.dataset.section];
  const data = JSON.parse(root.querySelector("script.tutor-data").textContent);
  const boxes = TutorBoxes(root);
  const [feedback, note] = [".tutor-feedback", ".tutor-held"].map((name) => root.querySelector(name));
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isYesNo = data.form.kind === "yes_no";
  const draftId = `${section}/${id}`;

  // `answer` is what counts. `draft` is what stands in the boxes while other numbers are shown.
  let [answer, draft, shown] = [null, null, data.opening];

  const spelt = (numbers) => JSON.stringify(Object.entries(numbers).sort());
  const variantOf = ({ numbers }) =>
    Object.keys(numbers ?? {}).length ? data.variants.findIndex((v) => spelt(v.numbers) === spelt(numbers)) : 0;
  const entryOf = (text) => (shown ? { text, numbers: data.variants[shown].numbers } : { text });
  const holdsAnother = () => Boolean(answer) && variantOf(answer) !== shown;
  const store = () => host.change({ [section]: { [id]: answer }, drafts: { [draftId]: draft } });

  function report(verdict) {
    const lines = [!isYesNo && verdict?.read_as && fill(settings.read_as, { text: verdict.read_as }), verdict?.message];
    feedback.replaceChildren(...lines.filter(Boolean).map((textContent) => element("p", { textContent })));
    if (verdict?.link && ["partial", "wrong"].includes(verdict.status)) {
      const link = element("a", { href: verdict.link, textContent: words.passage });
      feedback.append(link);
      host.link(link);
    }
    for (const { dataset } of [root, feedback]) {
      if (verdict) dataset.status = verdict.status;
      else delete dataset.status;
    }
    for (const [i, button] of root.querySelectorAll(".tutor-options button").entries()) {
      button.setAttribute("aria-pressed", verdict?.read_as === data.form.options[i].letter);
    }
  }

  // Says what will be handed in, where that is not what the boxes show.
  function explain() {
    const notes = [
      holdsAnother() && fill(words.held, answer),
      isYesNo && answer && !boxes.read() && fill(words.worded, answer),
      !progress.kept && (answer || draft?.text) && progress.note,
    ];
    note.textContent = notes.filter(Boolean).join(settings.space);
    note.hidden = !note.textContent;
  }

  // An answer to other numbers gives way only where that loses no mark. One that this page cannot
  // mark may be right.
  function replacesAnswer({ status, score }, checked) {
    if (!holdsAnother()) return true;
    const earlier = answer.score ?? Number(answer.status !== "wrong");
    return !["blank", "unreadable"].includes(status) && (earlier === 0 || (checked && score >= earlier));
  }

  function submit({ checked }) {
    const text = boxes.read();
    const verdict = check(text, data, data.variants[shown]);
    const entry = { ...entryOf(text), ...(!checked && { unchecked: true }) };
    const counts = replacesAnswer(verdict, checked);
    if (counts) answer = text ? { ...entry, status: verdict.status, score: verdict.score } : null;
    draft = counts && text ? null : entry;
    report(checked ? verdict : null);
    store();
  }

  // Shows these numbers, with whatever was typed for them.
  function show(index) {
    const variant = data.variants[index];
    if (index !== shown) {
      root.querySelector(".tutor-prompt").innerHTML = variant.prompt;
      if (variant.solution) root.querySelector(".tutor-solution").innerHTML = variant.solution;
      for (const fold of root.querySelectorAll("details")) fold.open = false;
      makeOptions();
    }
    shown = index;
    const { text = "", unchecked } = [answer, draft].find((entry) => entry && variantOf(entry) === index) ?? {};
    boxes.write(isYesNo ? (read(text, data.form).option ?? "") : text);
    root.querySelector("[data-action=original]")?.toggleAttribute("hidden", !index);
    report(text && !unchecked ? check(text, data, variant) : null);
  }

  function turnTo(index) {
    draft = null;
    show(index);
    if (!answer || holdsAnother()) draft = entryOf("");
    store();
    boxes.fields[0]?.focus({ preventScroll: true });
  }

  function another() {
    const others = data.offered - 1;
    turnTo(1 + (shown ? shown % others : Math.floor(Math.random() * others)));
  }

  function makeOptions() {
    for (const [i, item] of root.querySelectorAll(".tutor-options li").entries()) {
      const { letter, html } = data.form.options[i];
      const button = element("button", { type: "button", innerHTML: `<b>${letter}</b> <span>${html}</span>` });
      button.addEventListener("click", () => {
        boxes.write(letter);
        submit({ checked: true });
      });
      item.replaceChildren(button);
    }
  }

  // Shows what is stored, if something other than this question's own controls has changed it.
  function follow() {
    const latest = [progress.work[section][id] ?? null, progress.work.drafts[draftId] ?? null];
    if (JSON.stringify(latest) !== JSON.stringify([answer, draft])) {
      [answer, draft] = latest;
      const known = [draft, answer].filter(Boolean).map(variantOf);
      show(known.find((index) => index >= 0) ?? data.opening);
    }
    explain();
  }

  // An answer from a file has no mark, and one from an earlier visit may have an outdated one.
  function markAfresh() {
    const variant = answer && data.variants[variantOf(answer)];
    if (!variant) return;
    const { status, score } = check(answer.text, data, variant);
    if (status === answer.status && score === answer.score) return;
    answer = { ...answer, status, score };
    store();
  }

  const actions = { check: () => submit({ checked: true }), another, original: () => turnTo(0) };
  root.addEventListener("click", ({ target }) => actions[target.dataset.action]?.());
  root.addEventListener("input", () => submit({ checked: isYesNo }));
  root.addEventListener("keydown", (event) => {
    // An input method uses Enter to accept its text. Safari says so only by the key code.
    const entered = event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
    if (entered && event.target.matches("input")) submit({ checked: true });
  });
  makeOptions();
  show(shown);
  progress.watch(follow);
  markAfresh();
  root.querySelector(".tutor-answer").hidden = false;
  return markAfresh;
};
