// Starts the encoder's worker, and gives a function from a text to its vector.

export async function startEncoder(files) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const send = (message, moved = []) =>
    new Promise((resolve, reject) => {
      const fail = (cause) => {
        const error = new Error("Search by meaning could not start in this browser.", { cause });
        reject(Object.assign(error, { retry: true, code: "browser" }));
      };
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data.error ? fail(data.error) : resolve(data.vector));
      worker.onerror = fail;
      worker.postMessage(message, [port2, ...moved]);
    });
  await send(
    files,
    Object.values(files).map(({ buffer }) => buffer),
  ).catch((error) => {
    worker.terminate();
    throw error;
  });
  return send;
}
