// A Tickwell client with no SDK and no dependencies. It plays a relay for 40 frames.
//
//   tickwell relay --fill-after 1s
//   node client.mjs http://127.0.0.1:8080      (Node 22 or newer)

const server = globalThis.process?.argv[2] ?? "http://127.0.0.1:8080";

async function post(path, body, token = "") {
  const response = await fetch(server + path, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) {
    throw new Error(`${answer.message} (${answer.code})`);
  }
  return answer;
}

const { token } = await post("/v1/guest", { name: "Example" });
const { ticket, secret, websocket } = await post("/v1/queue", { game: "example", version: "1" }, token);

const socket = new WebSocket(new URL(websocket, server.replace("http", "ws")));
const send = (message) => socket.send(JSON.stringify(message));
socket.onopen = () => send({ protocol: 1, ticket, secret });

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  switch (message.type) {
    case "welcome":
      console.log(`seat ${message.seat} of ${message.header.players.length}, seed ${message.header.seed}`);
      break;
    case "frame":
      // A game steps its rules here, with the same inputs as every other client.
      send({ type: "input", data: btoa(`after ${message.tick}`) });
      if (message.tick === 40) {
        console.log(`tick 40: ${message.inputs.map(atob).join(", ")}`);
        send({ type: "finish", winner: 0 });
      }
      break;
    case "outcome":
      console.log(`${message.outcome.ending}, won by team ${message.outcome.winner}`);
      send({ type: "leave" });
      break;
    case "error":
    case "closing":
      console.error(message.message);
      break;
  }
};
