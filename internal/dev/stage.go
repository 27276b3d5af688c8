package dev

import (
	"slices"
	"sync"
)

// scene is what is being served. Pages are told of its exported fields.
type scene struct {
	// Version is empty until a build is good. A page of another version reloads.
	Version  string    `json:"version"`
	Building bool      `json:"building"`
	Problems []problem `json:"problems"`

	site   map[string][]byte
	server *child
}

type problem struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// add keeps the first problem of each kind, which bounds them.
func (s *scene) add(found problem) {
	if !slices.ContainsFunc(s.Problems, func(earlier problem) bool { return earlier.Title == found.Title }) {
		s.Problems = append(slices.Clip(s.Problems), found)
	}
}

// stage passes scenes from the loop to the front.
type stage struct {
	mutex   sync.Mutex
	shown   scene
	changed chan struct{}
}

func newStage() *stage { return &stage{shown: scene{Building: true}, changed: make(chan struct{})} }

func (s *stage) change(edit func(*scene)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	edit(&s.shown)
	close(s.changed)
	s.changed = make(chan struct{})
}

// look also returns a channel that closes with the next change.
func (s *stage) look() (scene, <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.shown, s.changed
}
