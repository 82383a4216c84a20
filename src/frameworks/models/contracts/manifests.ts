import { JVM_MANIFESTS, PYTHON_MANIFESTS } from '../manifests';

/** A broker's rules are for all languages, since only the rows of one framework meet. */
export const ALL_MANIFESTS = ['package.json', 'go.mod', 'Cargo.toml', '.csproj', ...JVM_MANIFESTS, ...PYTHON_MANIFESTS];
