// What Kotlin's standard library adds to the JVM's. Its functions need no import, so they go by their bare names.
import type { FlowTable } from '../../../facts/flow/language';
import { table as jvm } from '../../jvm/flow/table';

/** Joins the rows of two tables, by their keys. */
function joined<Rows extends Partial<Record<string, string>>>(first: Rows, second: Partial<Rows>): Rows {
  const sums = Object.entries(second).map(([key, names]) => [key, `${first[key] ?? ''} ${names}`]);
  return { ...first, ...Object.fromEntries(sums) };
}

const FILE = '{java.io.File(),java.nio.file.{Path,Paths}*(),kotlin.io.path.Path()}';
const READS = '{read{Text,Bytes,Lines},{buffered,}Reader,reader,inputStream,useLines,forEachLine}';
const MAKES_COLLECTION = '{list,set,array,sequence,mutableList,mutableSet,arrayList,hashSet,linkedSet}Of listOfNotNull';
const MAKES_MAP = '{map,mutableMap,hashMap,linkedMap}Of';

export const table: FlowTable = {
  ...jvm,
  sources: joined(jvm.sources, {
    'io:file': `${FILE}.${READS}()`,
    'io:network': 'java.net.URL().read{Text,Bytes}()',
    'io:log': 'readln() readlnOrNull() readLine()',
  }),
  sinks: joined(jvm.sinks, {
    'io:file': `${FILE}.{write*,append*,copy*,printWriter,bufferedWriter,outputStream} ${FILE}.${READS}`,
    'io:network': 'java.net.URL().read{Text,Bytes}',
    'io:log': 'print println',
  }),
  objectSinks: `${jvm.objectSinks} ${FILE}.{write*,append*} ${FILE}.${READS} java.net.URL().read{Text,Bytes}`,
  selfContained: `${jvm.selfContained} ${MAKES_COLLECTION} ${MAKES_MAP} empty{List,Set,Map,Array} build{String,List,Set,Map}
    Any Int Char Array {Byte,Int,Long,Char}Array Mutable{List,Set,Map,Collection} {Array,Linked}List {,Linked}Hash{Map,Set} List Set Map
    Collection Sequence Pair Triple Regex Result Charsets read{ln,lnOrNull,Line} lazy minOf maxOf runCatching sequence generateSequence compareBy* kotlin.{math,time,random,properties}
    kotlinx.coroutines.{launch,async,runBlocking,withContext,withTimeout*,coroutineScope,supervisorScope,delay,Dispatchers}`,
  runners:
    'kotlinx.coroutines.{launch,async,runBlocking,withContext,withTimeout*,coroutineScope,supervisorScope} runCatching',
  views: `${jvm.views} *.{asList,asSequence,asIterable,asReversed}`,
  hazards: { ...jvm.hazards, introspected: /\b(?:java\.lang\.(?:reflect|invoke)|kotlin\.reflect\.(?:full|jvm))\b/ },
  methods: joined(jvm.methods, {
    tests: 'isNotEmpty isNotBlank isNullOrEmpty isNullOrBlank',
    computes: `uppercase lowercase trimIndent trimMargin trimStart trimEnd removePrefix removeSuffix substringBefore substringAfter
      substringBeforeLast substringAfterLast padStart padEnd format toInt toLong toDouble toIntOrNull toLongOrNull toByteArray
      encodeToByteArray decodeToString lines`,
    rearranges:
      'fold zip flatten groupBy associate associateBy associateWith partition chunked withIndex joinToString mapValues mapKeys',
    adds: 'appendLine',
    takes: 'removeAt removeFirst removeLast elementAt random',
    takesByKey: 'getOrNull',
    keeps: `toMutableList toSet toMutableSet toMap toMutableMap toTypedArray asSequence asList orEmpty reversed reverse sortedBy
      sortedByDescending sortBy distinctBy filterNot filterNotNull filterIsInstance take takeLast drop dropLast onEach any all none`,
    maps: 'mapNotNull mapTo mapNotNullTo',
  }),
  functions: joined(jvm.functions, {
    collects: MAKES_COLLECTION,
    keeps: `${MAKES_MAP} ArrayList {,Linked}Hash{Map,Set}`,
  }),
  traits: joined(jvm.traits!, {
    takesData: 'take takeLast drop dropLast removeAt elementAt',
    givesYesOrNo: 'any all none',
  }),
  invokers: `${jvm.invokers} invoke`,
  callMethod: 'invoke',
};
