export const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
export const DJANGO_MANIFESTS = [...PYTHON_MANIFESTS, 'manage.py'];
export const JVM_MANIFESTS = ['pom.xml', 'build.gradle', 'build.gradle.kts'];
