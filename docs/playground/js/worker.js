// The Web Worker: it starts Python, then passes each request to the bridge and posts its reply.

const runtime = new URL("../runtime/", import.meta.url);
const plainFetch = fetch;

async function download(name) {
  const response = await fetch(new URL(name, runtime));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response;
}

// Pyodide reports no progress, so count the bytes of whatever it fetches.
function countBytes(total) {
  let loaded = 0;
  const count = (chunk, stream) => {
    loaded += chunk.length;
    if (loaded < total) postMessage({ stage: "Fetching Python", done: (0.6 * loaded) / total });
    else postMessage({ stage: "Starting Python", done: 0.6 });
    stream.enqueue(chunk);
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) {
      postMessage({ failure: `${response.url} could not be fetched (${response.status})` });
      return response;
    }
    return new Response(
      response.body.pipeThrough(new TransformStream({ transform: count })),
      response,
    );
  };
}

async function start() {
  const manifest = await (await download("manifest.json")).json();
  countBytes(manifest.bytes);
  const { loadPyodide } = await import(new URL("pyodide.mjs", runtime));
  const [python, ...packages] = await Promise.all([
    loadPyodide({ indexURL: runtime.href }),
    ...manifest.packages.map(async (name) => (await download(name)).arrayBuffer()),
  ]);
  postMessage({ stage: "Reading the rules", done: 0.8 });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of packages) python.unpackArchive(archive, "zip", { extractDir });
  return python.runPython("import bridge; bridge.Bridge().handle");
}

const started = start();
started.catch((error) => postMessage({ failure: error.message }));

onmessage = async ({ data }) => {
  const handle = await started.catch(() => null);
  try {
    if (handle) postMessage({ reply: handle(data) });
  } catch (error) {
    console.error(error);
    const message = `the playground failed: ${error.message.trim().split("\n").at(-1)}`;
    postMessage({ reply: JSON.stringify({ problem: { message } }) });
  }
};
