// Starts and stops the server for OpenTofu's provisioners: `node service.mjs start|stop`.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const { NOTES_DIRECTORY, NOTES_PORT, NOTES_ISSUER, NOTES_PROOF } = process.env;
const pidFile = join(NOTES_DIRECTORY, "server.pid");

async function start() {
  mkdirSync(NOTES_DIRECTORY, { recursive: true, mode: 0o700 });
  const log = openSync(join(NOTES_DIRECTORY, "server.log"), "a");
  // The server gets a session, a directory and an environment of its own, as it outlives the apply.
  const server = fork(new URL("server.mjs", import.meta.url), {
    cwd: NOTES_DIRECTORY,
    env: { NOTES_PORT, NOTES_ISSUER, NOTES_PROOF },
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  const [problem] = await Promise.race([
    once(server, "message").then(([message]) => [message.problem]),
    once(server, "disconnect").then(() => [`it ended at once; see ${NOTES_DIRECTORY}/server.log`]),
  ]);
  console.log(problem ? `The notebook did not start: ${problem}.` : `The notebook listens on port ${NOTES_PORT}.`);
  process.exit(problem ? 1 : 0);
}

// The server ends when its pid file goes. No signal is sent, so a pid that was reused harms nobody.
async function stop() {
  if (!existsSync(pidFile)) return;
  rmSync(pidFile);
  const deadline = Date.now() + 10_000;
  while (Date.now() < deadline && (await isListening())) await pause(50);
}

async function isListening() {
  const socket = connect(NOTES_PORT, "127.0.0.1");
  return once(socket, "connect")
    .then(() => true, () => false)
    .finally(() => socket.destroy());
}

await { start, stop }[process.argv[2]]();
