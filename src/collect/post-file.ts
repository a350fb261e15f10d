import { createReadStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { createInterface } from "node:readline";
import { InputError } from "../base/errors.ts";
import { removeUnfinished, replaceWhole } from "../base/whole-file.ts";
import { type PostKey, SERVICES } from "./feed.ts";
import { parseJson } from "./http.ts";

const LINE_START = '{"id":"';
const WRITE_SIZE = 1 << 20;

const linesOf = (path: string) => createInterface({ input: createReadStream(path), crlfDelay: Infinity });

/** A file with one post a line. New posts go at its end; edits and deletions wait for `settle`. */
export class PostFile {
  /** By id: the new line, or null for none. */
  private readonly changes = new Map<string, string | null>();

  private constructor(
    private readonly path: string,
    private handle: FileHandle,
  ) {}

  /** Opens or creates the file, shows each post in it to `visit`, and mends a last line that a crash cut short. */
  static async open(path: string, visit: (post: PostKey) => void): Promise<PostFile> {
    const file = new PostFile(path, await open(path, "a+"));
    try {
      // An unfinished rewrite is a copy of the posts that later deletions would never reach.
      await removeUnfinished(path);
      await file.load(visit);
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  private async load(visit: (post: PostKey) => void): Promise<void> {
    const { size } = await this.handle.stat();
    if (size === 0) return;
    let broken: { text: string; number: number } | undefined;
    let number = 0;
    for await (const text of linesOf(this.path)) {
      number++;
      if (broken) throw this.notOurs(broken.number);
      const post = parseJson<PostKey>(text);
      if (post && typeof post.id === "string" && SERVICES.includes(post.source)) visit(post);
      else if (post) throw this.notOurs(number);
      else if (text) broken = { text, number };
    }
    const { buffer } = await this.handle.read(Buffer.alloc(1), 0, 1, size - 1);
    const ended = buffer.toString() === "\n";
    if (broken && (ended || !LINE_START.startsWith(broken.text.slice(0, LINE_START.length)))) {
      throw this.notOurs(broken.number);
    }
    if (broken) await this.rewrite();
    else if (!ended) await this.handle.appendFile("\n");
  }

  private notOurs(line: number): InputError {
    return new InputError(`Line ${line} of ${this.path} is not a post that collect wrote. Choose another file.`, {
      code: "would_overwrite",
    });
  }

  async append(id: string, line: string): Promise<void> {
    // A post that was to be removed is still in the file.
    if (this.changes.has(id)) this.change(id, line);
    else await this.handle.appendFile(`${line}\n`);
  }

  change(id: string, line: string | null): void {
    this.changes.set(id, line);
  }

  /** Puts everything so far safely on disk. */
  async settle(): Promise<void> {
    await (this.changes.size ? this.rewrite() : this.handle.datasync());
  }

  private async rewrite(): Promise<void> {
    await replaceWhole(this.path, async (temporary) => {
      const copy = await open(temporary, "w");
      try {
        let text = "";
        for await (const old of linesOf(this.path)) {
          const post = parseJson<PostKey>(old);
          const line = post && (this.changes.has(post.id) ? this.changes.get(post.id) : old);
          if (line) text += `${line}\n`;
          if (text.length < WRITE_SIZE) continue;
          await copy.appendFile(text);
          text = "";
        }
        await copy.appendFile(text);
        await copy.datasync();
      } finally {
        await copy.close();
      }
      // Windows cannot replace an open file.
      await this.handle.close();
    });
    this.changes.clear();
    this.handle = await open(this.path, "a");
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}
