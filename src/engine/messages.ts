import type { Progress, QueryName } from './api';

export type ToEngine =
  | { kind: 'ask'; id: number; name: QueryName; request: unknown }
  | { kind: 'cancel'; id: number }
  | { kind: 'invalidate'; paths: string[] | undefined }
  | { kind: 'setUnsaved'; path: string; text: string | undefined }
  | { kind: 'dispose' };

export type FromEngine =
  | { kind: 'answer'; id: number; answer: unknown }
  /** `fields` are the error's own, such as the candidates for an ambiguous name. */
  | { kind: 'failure'; id: number; isUserError: boolean; message: string; fields: object }
  | { kind: 'progress'; progress: Progress }
  | { kind: 'log'; message: string }
  | { kind: 'disposed' };
