// Loopback stand-ins for Jetstream, Mastodon and X, written from their documentation.
import { once } from "node:events";
import { createServer, STATUS_CODES } from "node:http";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";

/** Skips every wait, keeping a list of them. Alarms ring only when told to. */
export function testClock() {
  let skipped = 0;
  const alarms = new Set();
  return {
    waits: [],
    now: () => Date.now() + skipped,
    skip: (ms) => (skipped += ms),
    async sleep(ms, signal) {
      this.waits.push(ms);
      skipped += ms;
      await new Promise((resolve) => setTimeout(resolve, 5));
      signal.throwIfAborted();
    },
    alarm(ms, ring) {
      const alarm = { ms, ring };
      alarms.add(alarm);
      return () => alarms.delete(alarm);
    },
    ring(ms) {
      const due = [...alarms].filter((alarm) => alarm.ms === ms);
      if (!due.length) throw new Error(`No alarm is set for ${ms} ms.`);
      for (const alarm of due) alarm.ring();
    },
  };
}

/** `faults` holds replies to give, in turn, to the next requests whose path matches. */
async function listen(service, handle) {
  Object.assign(service, { requests: [], faults: [], streams: new Set() });
  service.receive = (request) => {
    const url = new URL(request.url, service.address);
    service.requests.push(Object.assign(url, { headers: request.headers }));
    const index = service.faults.findIndex((fault) => url.pathname.match(fault.path ?? ""));
    return { url, fault: index < 0 ? undefined : service.faults.splice(index, 1)[0] };
  };
  service.drop = () => {
    for (const stream of service.streams) stream.destroy();
  };
  const server = createServer(async (request, response) => {
    const { url, fault } = service.receive(request);
    const reply = (body, status = 200, headers = {}) =>
      response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    const stream = () => {
      response.flushHeaders();
      service.streams.add(response);
      response.on("close", () => service.streams.delete(response));
    };
    if (fault?.cut) response.destroy();
    else if (fault) reply(fault.body ?? {}, fault.status, fault.headers);
    else handle({ url, query: url.searchParams, request, reply, stream, body: (await request.toArray()).join("") });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  service.address = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    service.drop();
    server.close().closeAllConnections();
  });
  return server;
}

export async function jetstream() {
  const events = [];
  const service = {
    /** The oldest event still held. */
    floor: 1,
    seconds: 0,
    /** As when the server's archive is replaced. */
    renumber() {
      service.drop();
      events.length = 0;
    },
    send: (frame) => service.streams.forEach((stream) => void stream.send(JSON.stringify(frame))),
    emit(kind, fields) {
      const seq = events.length + 1;
      const time = new Date(Date.UTC(2026, 7, 1, 0, 0, ++service.seconds)).toISOString().replace("Z", "000Z");
      const $type = `network.bsky.jetstream.subscribeEvents#${kind}`;
      events.push({ $type: "message", payload: { $type, seq, time, did: "did:plc:ada", ...fields } });
      service.send(events.at(-1));
    },
    commit: (operation, rkey, fields) =>
      service.emit("commit", { operation, collection: "app.bsky.feed.post", rkey, ...fields }),
    post: (text, record, fields) =>
      service.commit("create", text, { record: { text, langs: ["en"], ...record }, ...fields }),
  };
  const sockets = new WebSocketServer({ noServer: true });
  (await listen(service, ({ reply }) => reply({}, 426))).on("upgrade", (request, socket, head) => {
    const { url, fault } = service.receive(request);
    const refuse = (status, body = {}, headers = {}) => {
      const lines = Object.entries(headers).map((header) => `${header.join(": ")}\r\n`);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join("")}\r\n${JSON.stringify(body)}`);
    };
    const cursor = Number(url.searchParams.get("cursor") ?? events.length + 1);
    if (fault) return refuse(fault.status, fault.body, fault.headers);
    if (!url.pathname.endsWith("network.bsky.jetstream.subscribeEvents")) return refuse(404);
    if (url.searchParams.has("wantedCollections")) return refuse(400, { error: "InvalidRequest" });
    if (cursor < service.floor) return refuse(400, { error: "CursorTooOld", message: `floor ${service.floor}` });
    sockets.handleUpgrade(request, socket, head, (client) => {
      const stream = { send: (text) => client.send(text), destroy: () => client.terminate() };
      const first =
        cursor < 1e15 ? cursor : events.findIndex((event) => Date.parse(event.payload.time) >= cursor / 1000) + 1;
      if (cursor < 1e15 && cursor > events.length + 1 && service.tellsOfFutureCursor)
        client.send(JSON.stringify({ $type: "message", payload: { name: "FutureCursor" } }));
      if (first < service.floor) client.send(JSON.stringify({ $type: "message", payload: { name: "OutdatedCursor" } }));
      for (const event of events.slice(Math.max(first, service.floor) - 1)) client.send(JSON.stringify(event));
      service.streams.add(stream);
      client.on("close", () => service.streams.delete(stream));
    });
  });
  return service;
}

export async function mastodon({ token, batchLookups = true, now = Date.now } = {}) {
  let lastId = 90;
  const pagings = new Map();
  const service = {
    statuses: [],
    post(text, fields) {
      const id = String(++lastId);
      const status = { id, uri: `https://example.social/statuses/${id}`, created_at: "2026-08-01T09:00:00.000Z" };
      service.statuses.push({
        ...status,
        content: `<p>${text}</p>`,
        language: "en",
        account: { acct: "ada" },
        ...fields,
      });
      return service.statuses.at(-1);
    },
    announce: (event, data) =>
      service.streams.forEach((stream) => void stream.write(`:thump\nevent: ${event}\ndata: ${data}\n\n`)),
    delete: (status) => service.statuses.splice(service.statuses.indexOf(status), 1),
  };
  await listen(service, ({ url, query, request, reply, stream }) => {
    const [, , , kind, name, tag] = url.pathname.split("/");
    if (token && request.headers.authorization !== `Bearer ${token}`) {
      return reply({ error: `The access token is invalid: ${request.headers.authorization}` }, 401);
    }
    if (kind === "streaming") return stream();
    if (kind === "statuses") {
      const found = service.statuses.filter(({ id }) => id === name || query.getAll("id[]").includes(id));
      if (!name && batchLookups) return reply(found);
      return name && found.length ? reply(found[0]) : reply({ error: "Record not found" }, 404);
    }
    service.beforeTimeline?.();
    if (query.has("min_id")) {
      const window = Math.floor(now() / 900_000);
      pagings.set(window, (pagings.get(window) ?? 0) + 1);
      if (pagings.get(window) > 300) {
        const [date, reset] = [new Date(now()).toUTCString(), new Date((window + 1) * 900_000).toISOString()];
        return reply({ error: "Too many requests" }, 429, { date, "x-ratelimit-reset": reset });
      }
    }
    const limit = Math.min(40, Number(query.get("limit") ?? 20));
    const newer = service.statuses
      .filter((status) => !tag || status.content.includes(`#<span>${decodeURIComponent(tag)}<`))
      .filter((status) => Number(status.id) > Number(query.get("min_id") ?? query.get("since_id")));
    reply((query.has("min_id") ? newer.slice(0, limit) : newer.slice(-limit)).reverse());
  });
  return service;
}

/** What X's API description lists for an endpoint that takes `post.fields`, of the names that matter here. */
const POST_DIALECT = {
  "post.fields": ["created_at", "geo", "id", "lang", "note_post", "text"],
  expansions: ["author_id", "edit_history_post_ids", "geo.place_id", "referenced_posts"],
};

export async function x({ token, now = Date.now, searchFields = "tweet.fields" }) {
  let lastId = 1_900_000_000_000_000_000n;
  const service = {
    posts: [],
    rules: [],
    /** Posts given out, which X charges for. */
    reads: 0,
    /** Ids below this are more than seven days old. */
    floor: 0n,
    write: (text) => service.streams.forEach((stream) => void stream.write(text)),
    post(text, more, rule = service.rules.at(-1)) {
      const id = String(++lastId);
      const data = { id, text, author_id: "7", lang: "en", created_at: new Date(now()).toISOString(), ...more };
      service.posts.push(data);
      if (rule) service.write(`${JSON.stringify({ data, matching_rules: [{ id: rule.id }] })}\r\n`);
      return data;
    },
  };
  const changeRules = ({ add = [], delete: { ids = [] } = {} }) => {
    const added = add.map((rule) => ({ id: String(++lastId), ...rule }));
    service.rules = [...service.rules.filter((rule) => !ids.includes(rule.id)), ...added];
    return { data: added };
  };
  await listen(service, ({ url, query, request, reply, stream, body }) => {
    const invalid = (name) =>
      reply({ errors: [{ parameters: { [name]: [query.get(name)] } }], title: "Invalid Request" }, 400);
    if (request.headers.authorization !== `Bearer ${token}`)
      return reply({ detail: request.headers.authorization }, 401);
    if (url.pathname.endsWith("/rules")) return reply(body ? changeRules(JSON.parse(body)) : { data: service.rules });
    if (url.pathname === "/2/tweets") {
      const gone = query
        .get("ids")
        .split(",")
        .filter((id) => !service.posts.some((post) => post.id === id));
      return reply({
        errors: gone.map((resource_id) => ({ resource_id, type: "https://api.x.com/2/problems/resource-not-found" })),
      });
    }
    const isStream = url.pathname.endsWith("/stream");
    const fields = isStream ? "tweet.fields" : searchFields;
    const unknown = ["tweet.fields", "post.fields"].find((name) => name !== fields && query.has(name));
    if (unknown) return invalid(unknown);
    for (const [name, known] of Object.entries(fields === "post.fields" ? POST_DIALECT : {})) {
      if (
        query
          .get(name)
          .split(",")
          .some((value) => !known.includes(value))
      )
        return invalid(name);
    }
    if (isStream && !service.rules.length) return reply({ connection_issue: "RuleConfigurationIssue" }, 409);
    if (isStream && service.streams.size) return reply({ connection_issue: "TooManyConnections" }, 429);
    if (isStream) return stream();
    const size = Number(query.get("max_results") ?? 10);
    if (size < 10 || size > 100) return invalid("max_results");
    if (Date.parse(query.get("end_time")) > now() - 10_000) return invalid("end_time");
    const expired = ["since_id", "until_id"].find((name) => query.has(name) && BigInt(query.get(name)) < service.floor);
    if (expired) return invalid(expired);
    const before = BigInt(query.get("next_token") ?? query.get("until_id") ?? lastId + 1n);
    const found = service.posts
      .filter(
        ({ id }) =>
          BigInt(id) >= service.floor && BigInt(id) > BigInt(query.get("since_id") ?? 0) && BigInt(id) < before,
      )
      .filter(({ created_at }) => !(Date.parse(created_at) < Date.parse(query.get("start_time"))))
      .filter(({ created_at }) => !(Date.parse(created_at) >= Date.parse(query.get("end_time"))))
      .reverse();
    const data = found.slice(0, size);
    service.reads += data.length;
    const next_token = found.length > size ? data.at(-1).id : undefined;
    reply({ data: data.length ? data : undefined, meta: { result_count: data.length, next_token } });
  });
  return service;
}
