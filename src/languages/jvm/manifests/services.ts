// The classes that a test framework finds through `META-INF/services`, and runs for every test.
import type { Project } from '../../../linker/tracking/project';

export const TEST_SERVICES: readonly string[] = [
  'org.junit.jupiter.api.extension.Extension',
  'org.junit.platform.engine.TestEngine',
  'org.junit.platform.launcher.LauncherDiscoveryListener',
  'org.junit.platform.launcher.LauncherInterceptor',
  'org.junit.platform.launcher.LauncherSessionListener',
  'org.junit.platform.launcher.PostDiscoveryFilter',
  'org.junit.platform.launcher.TestExecutionListener',
  'org.testng.ITestNGListener',
];

/** The binary names in a service list, such as `shop.Fixtures$Clock`. */
export function serviceClassesIn(text: string | undefined): string[] {
  return text?.replace(/#.*/g, '').match(/\S+/g) ?? [];
}

export function isTestService(binaryName: string, project: Project): boolean {
  const registered = project.cached('java test services', () => {
    const lists = TEST_SERVICES.flatMap((name) => project.filesNamed(name));
    return new Set(lists.flatMap((path) => serviceClassesIn(project.text(path))));
  });
  return registered.has(binaryName);
}
