// Loads Python when it is first needed, and runs one job at a time in a worker. Exercises and
// worked examples each have a worker, and each load only their own libraries.
globalThis.TutorPython = (() => {
  const SECONDS = 8;
  const settings = JSON.parse(document.querySelector("script.tutor-runtime").textContent);
  const megabytes = (names) => names.reduce((sum, name) => sum + settings.parts[name], 0) / 1e6;
  const [files, loads, arrived, watchers] = [{}, new Map(), new Set(), new Set()];

  // `reason` names the message for the reader.
  const failure = (reason, cause) => Object.assign(new Error(reason, { cause }), { reason });

  async function fetchPart(name) {
    const script = Object.assign(document.createElement("script"), { src: settings.folder + name });
    try {
      await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    } catch {
      loads.delete(name);
      throw failure("unreachable");
    } finally {
      script.remove();
    }
    arrived.add(name);
    for (const watcher of watchers) watcher();
  }

  // A few at a time, so that on a slow link the parts arrive one after another.
  function load(names) {
    const waiting = [...names];
    async function lane() {
      while (waiting.length) {
        const name = waiting.shift();
        if (!loads.has(name)) loads.set(name, fetchPart(name));
        await loads.get(name);
      }
    }
    return Promise.all([lane(), lane(), lane()]);
  }

  function ask(worker, message, reason, onPrint) {
    return new Promise((resolve, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        reject(failure(reason, event.message));
      };
      worker.onmessage = ({ data }) => {
        if ("printed" in data) onPrint(data.printed);
        else if ("error" in data) reject(failure(reason, data.error));
        else resolve(data.result);
      };
      worker.postMessage(message);
    });
  }

  async function start(kind) {
    if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw failure("unsupported");
    await load(settings.needs[kind]);
    const source = `data:text/javascript,${encodeURIComponent(`(${TutorWorker})()`)}`;
    const worker = new Worker(source, { type: "module" });
    await ask(worker, { kind, files }, "unsupported").catch((error) => {
      worker.terminate();
      throw error;
    });
    return worker;
  }

  // `seconds` limits a job, if it is given. A job that is stopped has `grace` seconds to end by itself.
  function runner(kind, { seconds, grace = 0 }) {
    const names = settings.needs[kind];
    let starting = null; // the promise of a worker that is ready
    let queue = Promise.resolve();

    function ready() {
      starting ??= start(kind).catch((error) => {
        starting = null;
        throw error;
      });
      return starting;
    }

    const prepare = () => ready().catch(() => {}); // a run tries again, and reports the failure

    async function execute(job, stopped, { signal, onLoading, onRunning, onPrint }) {
      if (signal.aborted) return stopped;
      const watch = () =>
        onLoading({ done: megabytes(names.filter((name) => arrived.has(name))), total: megabytes(names) });
      watchers.add(watch);
      watch();
      const worker = await Promise.race([ready(), stopped]).finally(() => watchers.delete(watch));
      onRunning();
      let timer;
      let restart; // the limit is for one call of the reader's function, and an empty text begins each
      const late = new Promise((_, reject) => {
        restart = () => {
          clearTimeout(timer);
          if (seconds) timer = setTimeout(reject, seconds * 1000, failure("timeout"));
        };
      });
      const givenUp = stopped.catch((error) => new Promise((_, reject) => setTimeout(reject, grace * 1000, error)));
      const hear = (text) => (text ? onPrint(text) : restart());
      restart();
      try {
        return await Promise.race([ask(worker, { job, lang: settings.lang }, "crashed", hear), givenUp, late]);
      } catch (error) {
        // Only ending the worker interrupts any code at all. Another starts while the reader edits.
        worker.terminate();
        starting = null;
        prepare();
        throw error;
      } finally {
        clearTimeout(timer);
      }
    }

    // Resolves to the job's result. An abort of `listeners.signal` stops it.
    function run(job, listeners) {
      const stopped = new Promise((_, reject) => {
        listeners.signal.onabort = () => reject(failure("stopped"));
      });
      const result = queue.then(() => execute(job, stopped, listeners));
      queue = result.catch(() => {});
      return Promise.race([result, stopped]);
    }

    return { prepare, run };
  }

  // Each part is a script that calls this.
  function receive(name, index, text) {
    files[name] ??= [];
    files[name][index] = text;
  }

  return {
    SECONDS,
    settings,
    receive,
    run: runner("exercises", { seconds: SECONDS }).run, // for {code, exercise}
    examples: runner("examples", { grace: 1 }), // for {name, fields, layout}
  };
})();
