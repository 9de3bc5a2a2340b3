// The page's end of the worker. Replies come in the order of the requests.

export function startEngine({ onProgress = () => {}, onFailure }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = [];
  worker.onerror = (event) => onFailure(event.message ?? "its worker did not load");
  worker.onmessage = ({ data }) => {
    if (data.reply) waiting.shift()(JSON.parse(data.reply));
    else if (data.failure) onFailure(data.failure);
    else onProgress(data.stage, data.done);
  };
  const ask = (request) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      worker.postMessage(JSON.stringify(request));
    });
  return { ask, stop: () => worker.terminate() };
}
