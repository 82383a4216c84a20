export const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
export const JVM_MANIFESTS = ['pom.xml', 'build.gradle', 'build.gradle.kts'];
