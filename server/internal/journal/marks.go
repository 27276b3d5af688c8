package journal

import (
	"io/fs"
	"os"
)

// Mark is something known about a match that is no part of its record. It is a file
// beside the record's.
type Mark string

// The marks.
const (
	// Suspected stands while the match's rules are slow to return.
	Suspected Mark = ".suspected"
	// Blamed is given for each process that ended in the match's rules.
	Blamed Mark = ".blamed"
	// Shared means that a cluster may have the match, and so decides who runs it.
	Shared Mark = ".shared"
	// HookTook and WebhookTook say who has the match's result.
	HookTook    Mark = ".hook"
	WebhookTook Mark = ".webhook"

	// The two sides of a hand-over hold its token's path in these.
	offered  Mark = ".offered"
	accepted Mark = ".accepted"
)

var allMarks = []Mark{Suspected, Blamed, Shared, HookTook, WebhookTook, offered, accepted}

// Mark gives the record one more of a mark.
func (r *Record) Mark(mark Mark) error { return r.writeMark(mark, make([]byte, r.Marks(mark)+1)) }

// Marks counts a mark.
func (r *Record) Marks(mark Mark) int { return len(r.readMark(mark)) }

// Unmark takes all of a mark away.
func (r *Record) Unmark(mark Mark) { r.journal.remove(r.path + string(mark)) }

func (r *Record) writeMark(mark Mark, text []byte) error {
	r.disk.Lock()
	defer r.disk.Unlock()
	if r.removed {
		return fs.ErrNotExist
	}
	return os.WriteFile(r.path+string(mark), text, 0o600)
}

func (r *Record) readMark(mark Mark) string {
	// Most records have none.
	text, _ := os.ReadFile(r.path + string(mark))
	return string(text)
}
