// Package virtual runs a real room and real clients on a virtual clock, joined
// by a seeded network. Nothing in it sleeps, and a seed repeats a run exactly.
package virtual

import (
	"container/heap"
	"math/rand/v2"
	"time"
)

// World is the clock, and all that is due to happen.
type World struct {
	Now    time.Duration
	Random *rand.Rand
	due    agenda
	added  int
}

// NewWorld returns a world at time zero.
func NewWorld(seed uint64) *World { return &World{Random: rand.New(rand.NewPCG(seed, 0))} }

// At plans something. Things planned for one time happen in the order planned.
func (w *World) At(when time.Duration, do func()) {
	w.added++
	heap.Push(&w.due, &happening{when: max(when, w.Now), order: w.added, do: do})
}

// Run lets time pass.
func (w *World) Run(length time.Duration) { w.RunUntil(length, func() bool { return false }) }

// RunUntil stops as soon as done is true, and reports whether it did within limit.
func (w *World) RunUntil(limit time.Duration, done func() bool) bool {
	end := w.Now + max(limit, 0)
	for !done() {
		if len(w.due) == 0 || w.due[0].when > end {
			w.Now = end
			return false
		}
		next := heap.Pop(&w.due).(*happening)
		w.Now = next.when
		next.do()
	}
	return true
}

// Between draws a time from low up to high.
func (w *World) Between(low, high time.Duration) time.Duration {
	return low + time.Duration(w.Random.Int64N(int64(high-low)+1))
}

func (w *World) chance(probability float64) bool {
	return probability > 0 && w.Random.Float64() < probability
}

type happening struct {
	when  time.Duration
	order int
	do    func()
}

type agenda []*happening

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(x any)   { *a = append(*a, x.(*happening)) }

func (a agenda) Less(i, j int) bool {
	return a[i].when < a[j].when || (a[i].when == a[j].when && a[i].order < a[j].order)
}

func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
