// The script of the engine's process, which engine/client.ts starts. It hands the engine the tools for assistants,
// which are built on the engine's queries, so that the engine itself need not import them.
import { createEngine, type ToolQuery } from './engine/engine';
import { serveEngine } from './engine/server';

const answerTool: ToolQuery = async (...args) => (await import('./tools/answer')).tool(...args);

serveEngine((options, events) => createEngine(options, events, { answerTool }));
