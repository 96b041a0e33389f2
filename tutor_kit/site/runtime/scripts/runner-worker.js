// The worker that holds Python. runner-python.js starts it from this function's source, because
// a page opened from disk may not start a worker from a file.
globalThis.TutorWorker = () => {
  let run; // takes a job and a language, and returns JSON

  function unpack(parts, type) {
    const bytes = parts.map((text) => {
      const binary = atob(text);
      const array = new Uint8Array(binary.length);
      for (let i = 0; i < binary.length; i++) array[i] = binary.charCodeAt(i);
      return array;
    });
    // Not through a Blob, which Safari cannot read in a worker that has no origin.
    const packed = new ReadableStream({
      start(queue) {
        for (const part of bytes) queue.enqueue(part);
        queue.close();
      },
    });
    return new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
  }

  async function start(kind, files) {
    const bytes = (name) => unpack(files[name], "application/octet-stream").arrayBuffer();
    const module = async (name) => {
      const text = await unpack(files[name], "text/javascript").text();
      return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`);
    };
    const archives = (kind === "examples" ? ["sympy.zip", "calculator.zip"] : ["numpy.zip", "checker.zip"]).map(bytes);
    // Pyodide fetches three of its files. It gets them from memory, and nothing from the network.
    globalThis.fetch = async (url) => unpack(files[String(url).split("/").pop()], "application/wasm");
    const [{ loadPyodide }, assembly] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
    // Where the browser is too old for its WebAssembly, Pyodide only warns, and then waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    const refused = new Promise((_, reject) => {
      WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
    });
    const loading = loadPyodide({
      indexURL: "file:///runtime/",
      createPyodideModule: assembly.default,
      stdin: () => null,
    });
    const pyodide = await Promise.race([loading, refused]);
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    const [libraries, book] = await Promise.all(archives);
    pyodide.unpackArchive(book, "zip", { extractDir });
    if (kind === "examples") return forExamples(pyodide, libraries, (await module("temml.mjs")).default);
    pyodide.unpackArchive(libraries, "zip", { extractDir });
    const check = pyodide.pyimport("tutor_kit.exercises.editor_cell").run;
    return ({ code, exercise }, lang) => check(code, exercise, lang, (printed) => postMessage({ printed }));
  }

  // sympy is imported from its archive, which is quicker than unpacking it. The collector of
  // garbage is kept out of the import, where it would find none.
  function forExamples(pyodide, sympy, temml) {
    const macros = { "\\phi": "\\varphi" };
    const convert = (tex, displayMode) =>
      temml.renderToString(tex, { displayMode, macros, wrap: "none", throwOnError: true });
    pyodide.registerJsModule("temml", { convert });
    pyodide.FS.writeFile("/sympy.zip", new Uint8Array(sympy));
    pyodide.runPython("import gc, sys; sys.path.append('/sympy.zip'); gc.disable()");
    const work = pyodide.pyimport("tutor_kit.calculator.working").run;
    pyodide.runPython("gc.freeze(); gc.enable()");
    return (request, lang) => work(JSON.stringify(request), lang);
  }

  globalThis.onmessage = async ({ data: { kind, files, job, lang } }) => {
    try {
      if (files) run = await start(kind, files);
      postMessage({ result: files ? null : JSON.parse(run(job, lang)) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
};
