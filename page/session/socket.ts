// The way to the local studio: one socket, on which each request has a number.

import type { Reply } from "../messages";
import { type Carrier, connection, isLast } from "./carrier";

const RETRY_MS = 1500;

export function socketCarrier(): Carrier {
  const listeners = new Map<number, (reply: Reply | null) => void>();
  let [socket, opened] = connect();
  let lastId = 0;

  function connect(): [WebSocket, Promise<boolean>] {
    const address = new URL("api", location.href);
    address.protocol = "ws:";
    const fresh = new WebSocket(address);
    fresh.onmessage = ({ data }: MessageEvent<string>) => {
      const { id, reply } = JSON.parse(data) as { id: number; reply: Reply };
      listeners.get(id)?.(reply);
    };
    const isOpen = new Promise<boolean>((resolve) => {
      fresh.onopen = () => {
        resolve(true);
        connection.value = "open";
      };
      fresh.onclose = () => {
        resolve(false);
        connection.value = "lost";
        listeners.forEach((listener) => listener(null));
        setTimeout(() => ([socket, opened] = connect()), RETRY_MS);
      };
    });
    return [fresh, isOpen];
  }

  return async (request, hear, stop) => {
    if (!(await opened) || socket.readyState !== WebSocket.OPEN || stop?.aborted) return;
    const id = ++lastId;
    await new Promise<void>((end) => {
      listeners.set(id, (reply) => {
        if (reply) hear(reply);
        if (!reply || isLast(reply)) end();
      });
      stop?.addEventListener("abort", () => {
        if (listeners.delete(id)) socket.send(JSON.stringify({ id }));
        end();
      });
      socket.send(JSON.stringify({ id, request }));
    });
    listeners.delete(id);
  };
}
