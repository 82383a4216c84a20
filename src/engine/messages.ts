// What client.ts and server.ts send each other. Messages are copied by the structured clone algorithm.
import type { EngineOptions, Progress, QueryName } from './api';

export type ToEngine =
  /** Always the first message. */
  | { kind: 'open'; options: EngineOptions }
  | { kind: 'ask'; id: number; name: QueryName; request: unknown }
  | { kind: 'cancel'; id: number }
  | { kind: 'invalidate'; paths: string[] | undefined }
  | { kind: 'setUnsaved'; path: string; text: string | undefined }
  /** Save the cache and exit. */
  | { kind: 'dispose' };

export type FromEngine =
  /** Always the first message: the process has started, so Node accepted its options. */
  | { kind: 'ready' }
  | { kind: 'answer'; id: number; answer: unknown }
  /** `fields` are the error's own, such as the candidates for an ambiguous name. */
  | { kind: 'failure'; id: number; isUserError: boolean; message: string; fields: object }
  | { kind: 'progress'; progress: Progress }
  | { kind: 'log'; message: string }
  /** Always the last message: the cache is saved, and the process may be killed. */
  | { kind: 'disposed' };
