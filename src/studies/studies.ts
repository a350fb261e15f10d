import { copyFile, rm } from "node:fs/promises";
import { Analyses } from "./analyses.ts";
import { removeOutdated } from "./records.ts";
import { Store } from "./store.ts";
import { type Analyzed, filesOf, type ModelChoice, type Study, safeFileName } from "./study.ts";

export interface Studies {
  store: Store;
  analyses: Analyses;
  close(): Promise<void>;
}

/** Keeps only a followed file's id and settings, since posts that are deleted from it must not live on in a copy. */
export function dropPosts({ store, analyses }: Studies, study: Study): Promise<void> {
  return store.inTurn(study, async () => {
    analyses.stop(study);
    await store.update(study, { stage: "uploaded", results: undefined, problem: undefined });
    await rm(filesOf(study).input, { force: true });
    await removeOutdated(study);
  });
}

export async function openStudies(folder: string, serverModel: ModelChoice): Promise<Studies> {
  const store = await Store.open(folder);
  const analyses = new Analyses(store, serverModel);
  const close = () => {
    for (const study of store.list()) analyses.stop(study);
    return store.close();
  };
  const studies = { store, analyses, close };
  for (const study of store.list()) if (study.follows) await dropPosts(studies, study);
  return studies;
}

/** A new study of the same posts, with the same settings and no labels. */
export function copyStudy({ store }: Studies, original: Analyzed): Promise<Study> {
  const taken = store.list().map(({ name }) => name);
  const nameOf = (number: number) => safeFileName(original.name.replace(/(\.\w+)*$/, ` (copy ${number})$&`));
  let number = 1;
  while (taken.includes(nameOf(number)) && number <= taken.length) number++;
  const { model, ...settings } = original.results.settings;
  const copy = {
    name: nameOf(number),
    copyOf: original.name,
    codebook: original.codebook,
    settings: model === "adapted" ? settings : { ...settings, model },
  };
  return store.create(copy, (study) => copyFile(filesOf(original).input, filesOf(study).input));
}
