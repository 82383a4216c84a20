// Protocol Buffers. Services, methods, messages and fields are symbols, on which the servers, clients and generated code
// of every language depend. docs/services/grpc.md says what is known.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

export const proto: DocumentFormat = {
  id: 'proto',
  // A contract names no code, so any host would do.
  host: 'typescript',
  isContract: true,
  editorIds: ['proto', 'proto3'],
  paths: /\.proto$/,
  syntax,
  rules,
};
