#!/usr/bin/env node
import { runCompiled } from '../store/compiled-code';

const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const keepCode = runCompiled(__filename, command);
// A run that could not answer has missed what matters.
process.once('exit', (status) => status < 2 && keepCode());
