import { render } from 'preact';
import { RECORDING_ELEMENT_ID, type Recording } from '../src/view/recording';
import { App } from './app';
import { editorHost } from './hosts/editor';
import { recordedHost } from './hosts/recorded';
import { Store } from './store';
import './styles/base.css';
import './styles/drawer.css';
import './styles/graph.css';
import './styles/header.css';

const recording = document.getElementById(RECORDING_ELEMENT_ID)?.textContent;
const host = recording ? recordedHost(JSON.parse(recording) as Recording) : editorHost();
render(<App store={new Store(host)} />, document.getElementById('app')!);
host.send({ kind: 'ready' });
