import { linePerWord } from '../../common/words';

const BASIC =
  'bool string int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64 complex128';

/**
 * The predeclared names, and the generic parts of the standard library, which can hold a workspace's own types.
 * `slices_Clone` is `slices.Clone`. Whatever else the standard library gives is from outside.
 */
export const PRELUDE = `
package builtin

import "outside"

${linePerWord(BASIC, (name) => `type ${name} struct{}`)}
type byte = uint8
type rune = int32
type any interface{}
type comparable interface{}
type error interface{ Error() string }
${linePerWord('min max cmp_Or', (name) => `func ${name}[T any](values ...T) T`)}

type _Slice[T any] struct{}
type _Map[K, V any] struct{}
type _Channel[T any] struct{}
func _outside(args ...any) outside.Value

type iter_Seq[V any] func(yield func(V) bool)
type iter_Seq2[K, V any] func(yield func(K, V) bool)
func iter_Pull[V any](seq iter_Seq[V]) (func() (V, bool), func())

${linePerWord('Clone Clip Grow Compact CompactFunc Delete DeleteFunc Insert Replace Repeat Concat', (name) => `func slices_${name}[S any](items S, more ...any) S`)}
${linePerWord('Min Max MinFunc MaxFunc', (name) => `func slices_${name}[E any](items []E, more ...any) E`)}
${linePerWord('All Backward', (name) => `func slices_${name}[E any](items []E) iter_Seq2[int, E]`)}
${linePerWord('Collect Sorted SortedFunc SortedStableFunc', (name) => `func slices_${name}[E any](seq iter_Seq[E], more ...any) []E`)}
func slices_Values[E any](items []E) iter_Seq[E]
func slices_Chunk[S any](items S, size int) iter_Seq[S]
func maps_Clone[M any](items M) M
func maps_All[K, V any](items map[K]V) iter_Seq2[K, V]
func maps_Keys[K, V any](items map[K]V) iter_Seq[K]
func maps_Values[K, V any](items map[K]V) iter_Seq[V]
func maps_Collect[K, V any](seq iter_Seq2[K, V]) map[K]V

${linePerWord('Mutex RWMutex', (name) => `type sync_${name} struct{}`)}
${linePerWord('Lock() Unlock() TryLock()bool', (method) => `func (sync_Mutex) ${method}\nfunc (sync_RWMutex) ${method}`)}
${linePerWord('RLock() RUnlock() TryRLock()bool', (method) => `func (sync_RWMutex) ${method}`)}
func sync_OnceValue[F any](f F) F
func sync_OnceValues[F any](f F) F
type atomic_Pointer[T any] struct{}
func (atomic_Pointer[T]) Load() T
func (atomic_Pointer[T]) Swap(value T) T
type weak_Pointer[T any] struct{}
func (weak_Pointer[T]) Value() T
func weak_Make[T any](value T) weak_Pointer[T]
`;
