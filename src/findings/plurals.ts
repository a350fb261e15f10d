export { aspectKey as pluralBlind } from "./aspect-names.ts";
