import assert from 'node:assert/strict';
import { brokenIn, changesIn, nodesIn, review } from '../analysis/changes/support';
import { checkEdges } from '../languages/support';
import { parseFiles } from '../support/project';
import { checkRandomEdits } from './random-edits';

const CREW = `
  -- crew.ts --
  export class Sailor { greet() { return ''; } }
  export function hire(): Sailor[] { return []; }`;

/** The lines that are broken once `old` has been replaced in one file. */
async function brokenAfter(project: string, file: string, old: string, replacement: string): Promise<string[]> {
  const files = parseFiles(project) as Record<string, string>;
  assert.ok(files[file].includes(old));
  return [...new Set(brokenIn(await review(files, { [file]: files[file].replace(old, replacement) })))];
}

describe('Vue templates', () => {
  const SETUP = `${CREW}
  -- Badge.vue --
  <script setup lang="ts">
  import type { Sailor } from './crew';
  defineProps<{ whoIs: Sailor; size?: number }>();
  defineEmits(['picked']);
  </script>
  <template>{{ whoIs.greet() }}</template> <!-- => Sailor.greet, references props.whoIs -->
  <script lang="ts">export default { inheritAttrs: false };</script>
  -- Deck.vue --
  <script setup lang="ts">
  import { computed, ref } from 'vue';
  import CrewBadge from './Badge.vue';
  import { hire, Sailor } from './crew';
  const all = ref(hire()); // => hire
  const mate = computed(() => all.value[0]);
  const vShine = {};
  const size = 1;
  function one() { return mate.value.greet(); } // => Sailor.greet
  </script>
  <template>
    <p v-for="(one, index) in all" :key="index">{{ one.greet() }}</p> <!-- => Sailor.greet, references all -->
    <b v-if="mate" @click="one(); mate.greet()">one() {{ 'one()' }}</b> <!-- => one, Sailor.greet -->
    <crew-badge :who-is="mate" :size @picked="one" title="x" /> <!-- => Badge.vue, references props.whoIs, references props.size, references emits.picked, references mate, references size, references one -->
    <Library v-shine #row="{ mate }">{{ mate.greet() }} {{ $t('a') }}</Library> <!-- => ?greet, references vShine -->
    <i :title="all.map((each) => each.greet()).join()" /> <global-box /> <!-- => Sailor.greet, ~Box.vue -->
  </template>
  <style>b { width: v-bind(size) } /* <!-- => references size -->
  */</style>
  -- Box.vue --
  <script setup>defineProps(['gap']); const gap = 1;</script>
  <template>{{ gap }}</template> <!-- => references gap -->
  -- main.ts --
  import Box from './Box.vue';
  import { createApp } from 'vue';
  createApp({}).component('GlobalBox', Box); // => ?component
  `;
  const OPTIONS = `${CREW}
  -- Form.vue --
  <template>
    <p @click="save(count)">{{ owner.greet() }} {{ first.greet() }}</p> <!-- => default.save, Sailor.greet, references default.data.count, references default.props.owner, references default.first -->
    <my-row :title="mixed()" /> <!-- => Row.vue, shared.mixed, references default.props.title -->
  </template>
  <script>
  import { hire, Sailor } from './crew';
  import { shared } from './shared';
  import Row from './Row.vue';
  export default {
    components: { MyRow: Row },
    mixins: [shared],
    props: { owner: Object as PropType<Sailor> },
    data() { return { count: 0 }; },
    computed: { first() { return hire()[this.count]; } }, // => hire, references default.data.count
    watch: { count() { this.save(this.count); } }, // => default.save
    mounted() { this.save(this.first.greet()); }, // => default.save, Sailor.greet
    methods: { save(value) {} },
  };
  </script>
  -- Row.vue --
  <template lang="pug">
  p(@click="open") {{ title }} // => references default.open, references default.props.title
  </template>
  <script>export default { props: ['title'], methods: { open() {} } };</script>
  -- shared.js --
  export const shared = { methods: { mixed() {} } };
  `;

  it('bind the names of a setup script with their types, and components with their props', () => checkEdges(SETUP));
  it('bind the options, in the template and through `this`', () => checkEdges(OPTIONS));

  it('use the members that an unread template names, and the file that holds their script', () =>
    checkEdges(`
      -- Pug.vue --
      <template lang="pug">
      p {{ cart.total() }} // => ?total
      </template>
      -- Card.vue --
      <script src="./card.js"></script> <!-- => imports card.js -->
      -- card.js --
      export default {};
    `));

  it('break where what they use is renamed, but not for a prop that is only passed', async () => {
    assert.deepEqual(await brokenAfter(SETUP, 'Deck.vue', 'function one', 'function first'), [
      'Deck.vue:13',
      'Deck.vue:14',
    ]);
    assert.deepEqual(await brokenAfter(SETUP, 'Badge.vue', 'whoIs:', 'who:'), ['Badge.vue:6']);
    const plain = OPTIONS.replace('mixins: [shared],', '');
    assert.deepEqual(await brokenAfter(plain, 'Form.vue', 'save(value)', 'store(value)'), [
      'Form.vue:2',
      'Form.vue:15',
      'Form.vue:16',
    ]);
    // A mixin may supply the name.
    assert.deepEqual(await brokenAfter(OPTIONS, 'Form.vue', 'save(value)', 'store(value)'), []);
  });

  it('give the same index after random edits as a cold one', () => checkRandomEdits(SETUP));
});

describe('Svelte templates', () => {
  it('bind the script, blocks, stores, and components with their props', () =>
    checkEdges(`${CREW}
  -- Old.svelte --
  <script lang="ts">
    import { writable } from 'svelte/store';
    import { hire, Sailor } from './crew';
    export let owner: Sailor;
    const chosen = writable<Sailor>();
    $: first = hire()[0]; // => hire
  </script>
  {$chosen.greet()} <!-- => Sailor.greet, references chosen -->
  {first.greet()} <!-- => Sailor.greet -->
  <style lang="scss">$a: 1; b { c: $a }</style>
  -- New.svelte --
  <script lang="ts">
    import Old from './Old.svelte';
    import { hire, Sailor } from './crew';
    let { mate }: { mate: Sailor } = $props();
    let all = $state(hire()); // => hire
    const last = $derived.by(() => all[1]);
    const later = async () => all[0];
    function one(node) {}
  </script>
  {#each all as one, i (one)}{@const two = one}{two.greet()}{:else}{one(1)}{/each} <!-- => Sailor.greet, one -->
  {#await later() then found}{found.greet()}{/await} <!-- => later, Sailor.greet -->
  {#if mate}<b title="one() {last.greet()}" use:one>one()</b>{/if} <!-- => Sailor.greet, references mate, references last, references one -->
  {#snippet row(each: Sailor)}{each.greet()}{/snippet}{@render row(mate)} <!-- => Sailor.greet -->
  <Old owner={mate} let:one>{one.greet()}</Old> <!-- => Old.svelte, ?greet, references owner, references mate -->
  -- Unreadable.svelte --
  <script>function go() {}</script>
  {#if}{go()} <!-- => references go -->
  `));
});

describe("Nuxt's automatic imports", () => {
  const NUXT = `
  -- nuxt.config.ts --
  export default defineNuxtConfig({ imports: { dirs: ['composables/more'] } });
  -- app/composables/useTally.ts --
  export default function () { return ref(new Tally()); } // => Tally
  -- app/composables/more/deep.ts --
  export function useDeep() {}
  -- app/composables/hidden/far.ts --
  export function useFar() {}
  -- app/utils/tally.ts --
  export class Tally { add() {} }
  -- shared/utils/both.ts --
  export const both = () => 1;
  -- server/utils/db/rows.ts --
  export function rows() {}
  -- server/api/list.ts --
  export default defineEventHandler(() => [rows(), both(), useDeep()]); // => rows, both, ?useDeep
  -- app/components/base/form/FormButton.vue --
  <template><hr></template>
  -- app/components/chart/index.client.vue --
  <template><hr></template>
  -- layers/theme/nuxt.config.ts --
  export default defineNuxtConfig({ components: [{ path: '~/parts', pathPrefix: false, prefix: 'Ui' }] });
  -- layers/theme/parts/deep/Card.vue --
  <template>{{ both() }}</template> <!-- => both -->
  -- app/pages/index.vue --
  <script setup lang="ts">
  import { both as renamed } from '#imports';
  const tally = useTally(); // => app/composables/useTally.ts#default
  useDeep(); useFar(); rows(); renamed(); // => useDeep, ?useFar, ?rows, both
  </script>
  <template>
    <base-form-button @click="tally.add()" /> <!-- => app/components/base/form/FormButton.vue, Tally.add -->
    <LazyChart /> <FormButton /> <NuxtLink /> <!-- => app/components/chart/index.client.vue -->
    <UiCard /> <!-- => layers/theme/parts/deep/Card.vue -->
  </template>
  `;

  it('follow the folders of the application, its server and its layers', () => checkEdges(NUXT));

  it('do not hold outside the application', () =>
    checkEdges(`
      -- site/nuxt.config.ts --
      export default {};
      -- site/utils/a.ts --
      export function total() {}
      -- site/b.ts --
      export const b = total(); // => total
      -- tools/c.ts --
      export const c = total(); // => ?total
    `));

  it('break where a composable is renamed or a component removed', async () => {
    assert.deepEqual(await brokenAfter(NUXT, 'app/composables/more/deep.ts', 'useDeep', 'useLow'), [
      'app/pages/index.vue:4',
    ]);
    assert.deepEqual(brokenIn(await review(NUXT, {}, 'layers/theme/parts/deep/Card.vue')), ['app/pages/index.vue:9']);
  });

  it('give the same index after random edits as a cold one', () => checkRandomEdits(NUXT));
});

describe('MDX', () => {
  const PAGE = `
  -- Tip.tsx --
  export function Tip() { return null; }
  export function price() { return 1; }
  -- docs/intro.mdx --
  ---
  title: <Tip /> {price()}
  ---
  import { Tip, price } from '../Tip';

  # Start {#start}

  import duties are not code, and neither is \`<Tip /> {price()}\`.

  \`\`\`js
  import { Other } from './other';

  <Tip />
  \`\`\`

  <Tip cost={price()}>It's {/* only */} prose</Tip> <!-- => Tip, price -->
  `;

  it('uses its imports, components and expressions, but not its samples', () => checkEdges(PAGE));

  it('is a dependent of what it uses, and breaks with it', async () => {
    const result = await review(PAGE, { 'Tip.tsx': 'export function price() { return 1; }' });
    assert.deepEqual(changesIn(result), ['removed Tip.tsx#Tip']);
    assert.deepEqual(nodesIn(result), ['docs/intro.mdx']);
    assert.deepEqual(brokenIn(result), ['docs/intro.mdx:4', 'docs/intro.mdx:16']);
  });

  it('selects only the tests that read it when a page of the documentation changes', async () => {
    const files = {
      ...parseFiles(PAGE),
      'package.json': '{ "devDependencies": { "vitest": "3" } }',
      'Tip.test.ts': `import { price } from './Tip';\nit('costs', () => price());`,
      'pages.test.ts': `import { globSync } from 'node:fs';\nit('lists', () => globSync('docs/*.mdx'));`,
    };
    const result = await review(files, { 'docs/intro.mdx': `${files['docs/intro.mdx']}\nMore prose.\n` });
    assert.deepEqual(result.testFiles, ['pages.test.ts']);
  });
});
