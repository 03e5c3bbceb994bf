// Runs the engine, away from the page. A request is answered by any number of signs of life, and then one reply.
"use strict";
importScripts("recursion.js");

// Printed text has a limit and goes in batches, or a loop could bury the page in it.
const MOST_PRINTED = 100000, PAUSE = 100;
const decoder = new TextDecoder();
let unsent = [], room = MOST_PRINTED, sentAt = 0;

function send(message) {
  let printed = decoder.decode(new Uint8Array(unsent), { stream: true });
  if (room === 0 && unsent.length > 0) printed += "\n(The rest is not shown.)\n";
  postMessage({ ...message, printed });
  unsent = [];
  sentAt = performance.now();
}

function print(byte) {
  if (room === 0) return;
  unsent.push(byte);
  if (--room === 0 || (byte === 10 && performance.now() - sentAt > PAUSE)) send({});
}

// A script that reads its input finds the end of it.
const loading = createRecursion({ stdout: print, stderr: print, stdin: () => null, send });

onmessage = async ({ data: request }) => {
  try {
    const engine = await loading;
    room = MOST_PRINTED;
    send({ begun: true });
    const text = engine.allocateUTF8(JSON.stringify(request));
    const crash = engine.UTF8ToString(engine._playground_serve(text, request.fresh));
    engine._free(text);
    if (crash) send({ crash });
  } catch (problem) {
    send({ crash: String(problem.message ?? problem) });
  }
};
