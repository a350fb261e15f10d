export interface Progress {
  /** What is under way, in words for the user. */
  stage: string;
  done: number;
  /** Absent when the end is unknown, as with a pipe. */
  total?: number;
  detail?: string;
}

export type OnProgress = (progress: Progress) => void;
