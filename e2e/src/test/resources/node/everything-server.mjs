// Starts the reference server on a free loopback port, and prints its endpoint. By itself it binds every interface.
import { Server } from "node:http";

const listen = Server.prototype.listen;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => console.log(`http://127.0.0.1:${this.address().port}/mcp`));
};
await import("@modelcontextprotocol/server-everything/dist/transports/streamableHttp.js");
