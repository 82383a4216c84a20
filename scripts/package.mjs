// npm run package: makes the .vsix in the project's root.
import { installAndBuild } from './lib/project.mjs';
import { packageExtension } from './lib/vsix.mjs';

installAndBuild();
await packageExtension();
