package player

import (
	"slices"

	"github.com/tickwell/tickwell/sim"
)

// The table has one bucket until that is crowded, which in most games is never.
const (
	crowdedBucket = 16
	bucketGrowth  = 8
)

// shownEvents are the predicted events that no confirmed tick has accounted for. Each
// rollback looks them all up again, so they are in a hash table. Those with the same key
// stay in their order.
type shownEvents struct {
	// Those past a bucket's length are kept for their buffers.
	buckets [][]shownEvent
	count   int
}

type shownEvent struct {
	event sim.Events
	hash  uint32
	tick  sim.Tick
	// current is true if the present prediction has emitted it.
	current bool
}

func (s *shownEvents) bucket(hash uint32) *[]shownEvent {
	if s.buckets == nil {
		s.buckets = make([][]shownEvent, 1)
	}
	return &s.buckets[hash&uint32(len(s.buckets)-1)]
}

// find returns an event's bucket, and the place in it of the first that is the same, or -1.
func (s *shownEvents) find(rules *sim.Rules, event sim.Events, includeCurrent bool) (*[]shownEvent, int) {
	hash := rules.HashEvent(event)
	bucket := s.bucket(hash)
	for at := range *bucket {
		if shown := &(*bucket)[at]; shown.hash == hash && (includeCurrent || !shown.current) && rules.SameEvent(shown.event, event) {
			return bucket, at
		}
	}
	return bucket, -1
}

// add copies the event.
func (s *shownEvents) add(added shownEvent) {
	if s.count > crowdedBucket*len(s.buckets) {
		old := s.buckets
		s.buckets, s.count = make([][]shownEvent, bucketGrowth*len(old)), 0
		for _, bucket := range old {
			for _, shown := range bucket {
				s.add(shown)
			}
		}
	}
	bucket := s.bucket(added.hash)
	*bucket = slices.Grow(*bucket, 1)[:len(*bucket)+1]
	last := &(*bucket)[len(*bucket)-1]
	added.event = append(last.event[:0], added.event...)
	*last = added
	s.count++
}

func (s *shownEvents) remove(bucket *[]shownEvent, at int) {
	spare, last := (*bucket)[at], len(*bucket)-1
	copy((*bucket)[at:], (*bucket)[at+1:])
	(*bucket)[last] = spare
	*bucket = (*bucket)[:last]
	s.count--
}
