// A homework sheet: show a student's version and how each answer is read, keep a draft, and hand in.
(() => {
  const byId = (id) => document.getElementById(id);
  const { assignment, forAnyone, words, handInWords, space, reader, ...page } = JSON.parse(byId("sheet").textContent);
  const { read, fill } = TutorRead(reader);
  let { owner } = page; // on the class's sheet, nobody until an id is typed
  let atRisk = false; // something was typed that storage would not keep

  // These two are `drawing_id` and `_hashed` in assignment.py, by which the grader finds the same version.
  const drawing_id = (id) =>
    id
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "")
      .replace(/^0+/, "");
  function hashed(text) {
    let value = 0x811c9dc5;
    for (const byte of new TextEncoder().encode(text)) value = Math.imul(value ^ byte, 0x01000193);
    return (value >>> 0) / 2 ** 32;
  }

  function stored(use) {
    try {
      use(localStorage);
      byId("draft").textContent = atRisk ? words.no_storage : words.drafted;
    } catch {
      byId("draft").textContent = words.no_storage;
      return false;
    }
    return true;
  }

  function setUpQuestion(root) {
    const [id, boxes] = [root.dataset.question, TutorBoxes(root)];
    // One entry for each question, so that two open tabs do not erase each other's work.
    const key = () => JSON.stringify(["tutor-draft", assignment, owner.student_id.toLowerCase(), id]);
    const property = (field) => (field.type === "radio" ? "checked" : "value");
    const drafts = new Map(); // by key, the draft that this tab last read or wrote

    function show() {
      const { status, message } = read(boxes.read(), JSON.parse(root.dataset.form));
      root.dataset.status = status;
      root.querySelector("output").textContent = message;
      root.querySelector(".paragraph")?.replaceChildren(boxes.read());
    }

    // A draft has each box as it was typed. Yes and no are buttons, whose draft is the answer.
    function keep() {
      const typed = boxes.fields.map((field) => field[property(field)]);
      drafts.set(key(), JSON.stringify(typed.length ? typed : boxes.read()));
      if (!stored((storage) => storage.setItem(key(), drafts.get(key())))) atRisk = true;
      show();
    }

    function restore() {
      const draft = JSON.parse(drafts.get(key()) ?? '""');
      if (!Array.isArray(draft)) return boxes.write(draft);
      for (const [i, field] of boxes.fields.entries()) field[property(field)] = draft[i] ?? "";
    }

    // Takes up what another tab has typed, and returns whether there was anything.
    function follow() {
      const before = boxes.read();
      stored((storage) => {
        const draft = storage.getItem(key());
        if (draft === null || draft === drafts.get(key()) || (atRisk && drafts.has(key()))) return;
        drafts.set(key(), draft);
        restore();
      });
      show();
      return boxes.read() !== before;
    }

    function showOwnersVersion() {
      const share = (option = "") => hashed(`${drawing_id(owner.student_id)} ${id} ${option} ${forAnyone.salt}`);
      const { pieces, prompts } = forAnyone.draws[id];
      const places = prompts[Math.floor(share() * prompts.length)];
      root.querySelector(".maths p").innerHTML = places.map((place) => pieces[place]).join("");
      const options = [...Array(forAnyone.shuffled[id] ?? 0).keys()];
      if (options.length) boxes.arrange(options.sort((a, b) => share(a) - share(b)));
      restore();
    }

    function write(text) {
      const form = JSON.parse(root.dataset.form);
      boxes.write(read(text, form).option ?? text);
      keep();
    }

    root.addEventListener("input", () => {
      keep();
      handIn.changed();
    });
    return { id, root, follow, showOwnersVersion, write, text: boxes.read };
  }

  const questions = [...document.querySelectorAll("[data-question]")].map(setUpQuestion);
  const follow = () => owner && questions.filter((question) => question.follow()).length;

  function work() {
    follow();
    const answers = Object.fromEntries(questions.map(({ id, text }) => [id, { text: text() }]));
    return { assignment, ...owner, answers };
  }

  function take({ answers }) {
    for (const { id, write } of questions) if (answers[id]) write(answers[id].text);
    handIn.changed();
  }

  // The questions are in view only while the id in the box is the one that they were drawn for.
  function askWho(form) {
    const [nameBox, idBox] = form.querySelectorAll("input");
    const typedId = () => idBox.value.normalize("NFKC").trim();
    const subtitle = document.querySelector(".subtitle");

    function heard() {
      byId("work").hidden = typedId() !== owner?.student_id;
      if (owner) owner.name = nameBox.value.trim();
      subtitle.textContent = byId("work").hidden ? words.homework : `${owner.student_id} ${owner.name}`;
      handIn.changed();
      stored(() => sessionStorage.setItem(assignment, JSON.stringify(byId("work").hidden ? null : owner)));
    }

    function open(event) {
      event?.preventDefault();
      if (!typedId()) return;
      owner = { student_id: typedId(), name: "", drawn_for: typedId() };
      for (const question of questions) question.showOwnersVersion();
      follow();
      heard();
    }

    form.addEventListener("submit", open);
    form.addEventListener("input", heard);
    // A reload goes on where it was. A new tab asks again, since a computer may be shared.
    stored(() => {
      const last = JSON.parse(sessionStorage.getItem(assignment));
      if (!last) return;
      [idBox.value, nameBox.value] = [last.student_id, last.name];
      open();
    });
  }

  const handIn = TutorHandIn({ status: byId("saved"), words: handInWords, fill, work, take });
  byId("save").addEventListener("click", () => {
    handIn.save();
    const count = (status) => questions.filter(({ root }) => root.dataset.status === status).length;
    byId("saved").append(space, fill(words.counts, { blank: count("blank"), unreadable: count("unreadable") }));
    if (forAnyone && !owner.name) byId("saved").append(space, words.no_name);
  });
  // A page that Back revives has heard of no change in the meantime.
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, () => follow() && handIn.changed());
  addEventListener("beforeunload", (event) => atRisk && event.preventDefault());
  if (forAnyone) askWho(byId("who"));
  follow();
})();
