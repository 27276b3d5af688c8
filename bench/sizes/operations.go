package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// subject is a world on two ticks in a row, and room to work in.
type subject struct {
	before, now, spare sim.State
	// These are what seat 0 may know of the first two.
	seenBefore, seen sim.State
	units            *sim.Pool[unit]
	inputs           [][]byte

	buf, snapshot, delta []byte
	near                 neighbours
}

// newSubject plays a herd until its units are out of step with each other, and leaves so many of them alive.
func newSubject(units, alive int) *subject {
	game := herd{units: units, seats: maxSeats, rate: 20, hides: true}
	rules := game.rules()
	header := match.NewHeader(rules, match.State, 1)
	made := &subject{now: rules.NewState(header.Setup()), inputs: make([][]byte, game.seats)}
	_, made.units = made.now.World().(world).parts()
	for range 5 * game.rate {
		made.now.Step(made.inputs, nil, nil)
	}
	for id := range made.units.All() {
		if id.Slot()%(units/alive) != 0 {
			made.units.Remove(id)
		}
	}
	made.before = made.now.Clone()
	made.now.Step(made.inputs, nil, nil)
	made.spare, made.seenBefore, made.seen = made.now.Clone(), made.now.Clone(), made.now.Clone()
	made.seenBefore.Filter(made.before, 0)
	made.seen.Filter(made.now, 0)
	made.snapshot, made.delta = made.now.Append(nil), made.now.AppendDelta(nil, made.before)
	return made
}

var operations = []struct {
	name string
	do   func(*subject)
}{
	{"step", func(s *subject) { s.spare.Step(s.inputs, nil, nil) }},
	{"copy", func(s *subject) { s.spare.CopyFrom(s.now) }},
	{"checksum", func(s *subject) { s.now.Checksum() }},
	{"write a snapshot", func(s *subject) { s.buf = s.now.Append(s.buf[:0]) }},
	{"read a snapshot", func(s *subject) { check(s.spare.Decode(1, s.snapshot)) }},
	{"write a delta", func(s *subject) { s.buf = s.now.AppendDelta(s.buf[:0], s.before) }},
	{"copy and read a delta", func(s *subject) {
		s.spare.CopyFrom(s.before)
		check(s.spare.ApplyDelta(s.now.Tick(), s.delta))
	}},
	{"filter for a seat", func(s *subject) { s.spare.Filter(s.now, 0) }},
	{"write a seat's delta", func(s *subject) { s.buf = s.seen.AppendDelta(s.buf[:0], s.seenBefore) }},
	{"roll back 8 ticks", func(s *subject) {
		s.spare.CopyFrom(s.before)
		for range 8 {
			s.spare.Step(s.inputs, nil, nil)
		}
	}},
	{"interpolate", func(s *subject) {
		s.spare.CopyFrom(s.now)
		s.spare.Shift(s.now, s.before, 0.5)
	}},
	{"fill a grid", func(s *subject) { s.near.fill(s.units) }},
	{"query it for each unit", func(s *subject) {
		for _, each := range s.units.All() {
			s.near.crowd(each)
		}
	}},
	{"write JSON", func(s *subject) { s.writeJSON() }},
}

func (s *subject) writeJSON() []byte {
	text, err := json.Marshal(s.now.World())
	check(err)
	return text
}

func timeOperations(row printer) {
	var subjects []*subject
	for _, units := range herdSizes {
		subjects = append(subjects, newSubject(units, units))
	}
	subjects = append(subjects, newSubject(herdSizes[2], herdSizes[0]))
	across := func(name string, cell func(*subject) string) {
		cells := []string{name}
		for _, each := range subjects {
			cells = append(cells, cell(each))
		}
		row("%s", strings.Join(cells, "\t"))
	}
	row("µs (ns for each unit)\t50 units\t500\t5,000\t50 left of 5,000")
	for _, operation := range operations {
		across(operation.name, func(each *subject) string {
			spent := timeEach(func() { operation.do(each) })
			return fmt.Sprintf("%.1f (%.1f)", micros(spent), float64(spent)/float64(each.units.Len()))
		})
	}
	across("bytes in a snapshot", func(each *subject) string { return fmt.Sprint(len(each.snapshot)) })
	across("bytes in a delta", func(each *subject) string { return fmt.Sprint(len(each.delta)) })
	across("bytes of JSON", func(each *subject) string { return fmt.Sprint(len(each.writeJSON())) })
}
