// Where posts go. The cursor file never runs ahead of them, and posts are known by id: so after a crash a service
// repeats some posts, and the store drops the repeats.
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { promisify } from "node:util";
import { InputError } from "../base/errors.ts";
import { takeLock } from "../base/lock.ts";
import { writeWhole } from "../base/whole-file.ts";
import type { Gap, Post, PostKey } from "./feed.ts";
import { parseJson } from "./http.ts";
import { PostFile } from "./post-file.ts";

const CURSOR_VERSION = 1;

interface Cursor {
  version: number;
  positions: Record<string, unknown>;
  /** Posts that count towards the limit but are not in the file: deleted since, or paid for and not wanted. */
  uncounted: number;
  gaps: Gap[];
}

const keyOf = ({ id, author, source, status, edited_at }: PostKey): PostKey => ({
  id,
  author,
  source,
  status,
  edited_at,
});

async function readCursor(path: string): Promise<Cursor> {
  const cursor = parseJson<Cursor>(await readFile(path, "utf8"));
  if (!cursor?.positions) {
    throw new InputError((option) => `${path} is not a cursor file. Name another with ${option("cursor")}.`, {
      code: "would_overwrite",
      option: "cursor",
    });
  }
  if (cursor.version > CURSOR_VERSION) throw new InputError(`${path} is from a later Tonemill. Update to use it.`);
  return cursor;
}

export class Store {
  readonly posts = new Map<string, PostKey>();
  readonly idsByStatus = new Map<string, string>();
  cursor: Cursor = { version: CURSOR_VERSION, positions: {}, uncounted: 0, gaps: [] };
  private readonly authors = new Set<string>();
  /** Deleted during this run, so that a late copy is not saved again. */
  private readonly withdrawn = new Set<string>();
  private file?: PostFile;
  private unlock?: () => void;
  private settled = "";
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly pipe?: Writable,
    private readonly cursorPath?: string,
  ) {}

  /** A pipe with a cursor also gets a list of the ids sent, without their texts, to know them in a later run. */
  static async open(output: string | Writable, cursorPath?: string): Promise<Store> {
    const toFile = typeof output === "string";
    const path = toFile ? output : cursorPath && `${cursorPath}.ids`;
    const store = toFile ? new Store(undefined, cursorPath ?? `${output}.cursor`) : new Store(output, cursorPath);
    if (!path || !store.cursorPath) return store;
    await mkdir(dirname(path), { recursive: true });
    store.unlock = takeLock(`${path}.lock`, path);
    try {
      // Whoever deletes the file means to start again, unless they name the cursor to go on from.
      if (existsSync(store.cursorPath) && (cursorPath || existsSync(path))) {
        store.cursor = await readCursor(store.cursorPath);
      }
      if (!existsSync(path)) store.cursor.uncounted = 0;
      store.file = await PostFile.open(path, (post) => store.remember(post));
      return store;
    } catch (error) {
      store.unlock();
      throw error;
    }
  }

  /** The posts that count towards `maxPosts`. */
  get counted(): number {
    return this.posts.size + this.cursor.uncounted;
  }

  /** False for a post that is saved already, or was deleted. */
  async add(post: Post): Promise<boolean> {
    if (this.posts.has(post.id) || this.withdrawn.has(post.id)) return false;
    this.remember(post);
    await this.inTurn(async () => {
      await this.send(post);
      await this.file?.append(post.id, this.lineOf(post));
    });
    return true;
  }

  /** False for a post that is not saved, or an edit that is. */
  async edit(post: Post): Promise<boolean> {
    const old = this.posts.get(post.id);
    if (!old || (post.edited_at && post.edited_at === old.edited_at)) return false;
    this.remember(post);
    await this.inTurn(async () => {
      await this.send({ id: post.id, deleted: true }, post);
      this.file?.change(post.id, this.lineOf(post));
    });
    return true;
  }

  async remove(id: string, { forGood = true } = {}): Promise<boolean> {
    if (!this.posts.delete(id)) return false;
    if (forGood) {
      this.withdrawn.add(id);
      this.cursor.uncounted++;
    }
    await this.inTurn(async () => {
      await this.send({ id, deleted: true });
      this.file?.change(id, null);
    });
    return true;
  }

  idsBy(author: string): string[] {
    if (!this.authors.has(author)) return [];
    return [...this.posts.values()].filter((post) => post.author === author).map((post) => post.id);
  }

  /** Puts the posts on disk, and then the cursor. */
  checkpoint(): Promise<void> {
    const cursor = JSON.stringify(this.cursor, null, 2);
    return this.inTurn(async () => {
      await this.file?.settle();
      if (this.cursorPath && cursor !== this.settled) await writeWhole(this.cursorPath, cursor);
      this.settled = cursor;
    });
  }

  async close(): Promise<void> {
    try {
      await this.checkpoint();
    } finally {
      await this.file?.close();
      this.unlock?.();
    }
  }

  private remember(post: PostKey): void {
    this.posts.set(post.id, keyOf(post));
    this.authors.add(post.author);
    if (post.status) this.idsByStatus.set(post.status, post.id);
  }

  private lineOf(post: Post): string {
    return JSON.stringify(this.pipe ? keyOf(post) : post);
  }

  private async send(...records: object[]): Promise<void> {
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    if (this.pipe) await promisify<string, void>(this.pipe.write.bind(this.pipe))(text);
  }

  /** One write at a time. After a failure none follows, so the cursor cannot pass a post that was not saved. */
  private inTurn(write: () => Promise<void>): Promise<void> {
    const done = this.queue.then(write);
    this.queue = done;
    return done;
  }
}
