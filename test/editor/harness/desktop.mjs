// Desktop VS Code, as @vscode/test-electron downloads and runs it.
import { execFileSync } from 'node:child_process';
import testElectron from '@vscode/test-electron';
import { freePort, startProgram } from './processes.mjs';
import { connectToWindow } from './workbench.mjs';

const WINDOW_ARGS = ['--disable-updates', '--disable-telemetry', '--skip-welcome', '--skip-release-notes'];

export function desktop(executable) {
  const commandLine = (profile, target, debugPort) => [
    target ?? '--new-window',
    ...profile.args,
    ...WINDOW_ARGS,
    '--use-inmemory-secretstorage',
    `--remote-debugging-port=${debugPort}`,
  ];

  return {
    name: 'desktop VS Code',

    install(profile, vsix) {
      const cli = testElectron.resolveCliPathFromVSCodeExecutablePath(executable);
      execFileSync(cli, [...profile.args, '--install-extension', vsix], { shell: process.platform === 'win32' });
    },

    async open(profile, target, { restricted, viewport, env }) {
      const debugPort = await freePort();
      // An unpacked download on Linux has no set-up sandbox helper, so test-electron starts it without one too.
      const args = [...commandLine(profile, target, debugPort), '--no-sandbox'];
      const { stop } = await startProgram(executable, restricted ? args : [...args, '--disable-workspace-trust'], {
        env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...env },
        ready: /DevTools listening on/,
      });
      const page = await connectToWindow(debugPort);
      await page.setViewportSize(viewport);
      return { page, close: stop };
    },

    async runTests(profile, target, { developmentPath, testsPath, debugPort, env }) {
      try {
        await testElectron.runTests({
          vscodeExecutablePath: executable,
          extensionDevelopmentPath: developmentPath,
          extensionTestsPath: testsPath,
          extensionTestsEnv: env,
          launchArgs: commandLine(profile, target, debugPort),
        });
        return true;
      } catch (error) {
        if (error instanceof testElectron.TestRunFailedError) return false;
        throw error;
      }
    },
  };
}
