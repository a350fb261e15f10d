// Builds `tonemill/core`. Two modules of the source need Node, and each is swapped for a twin that does not.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { deflateRaw } from "node:zlib";
import { build } from "esbuild";

const ASSET = /export const (\w+) = \(\) => (?:read|lend)\("(.+)"\)/g;

/** Each file becomes a module of its own that is only a string, so a bundler drops those that a page does not use. */
async function assetsTwin(path) {
  mkdirSync("dist/core", { recursive: true });
  const exports = Array.from(readFileSync(path, "utf8").matchAll(ASSET), async ([, name, file]) => {
    const packed = await promisify(deflateRaw)(readFileSync(`assets/${file}`), { level: 4 });
    writeFileSync(`dist/core/${file}.js`, `export default "${packed.toString("base64")}";\n`);
    return `import ${name}Text from "./core/${file}.js";\nexport const ${name} = () => unpack(${name}Text);`;
  });
  return `import { inflateSync } from "fflate";
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return inflateSync(bytes);
}
${(await Promise.all(exports)).join("\n")}
export const languageFile = () => undefined;`;
}

const withoutNode = {
  name: "without-node",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^\.\/core\// }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /base[\\/]assets\.ts$/ }, async ({ path }) => ({ contents: await assetsTwin(path) }));
    onLoad({ filter: /base[\\/]entities\.ts$/ }, () => ({
      contents: 'export { decodeHTMLStrict as decodeEntities } from "entities/decode";',
    }));
  },
};

export function buildCore() {
  return build({
    entryPoints: ["src/core.ts"],
    outfile: "dist/core.js",
    bundle: true,
    minifySyntax: true,
    format: "esm",
    platform: "browser",
    target: "es2022",
    plugins: [withoutNode],
    logLevel: "error",
  });
}
