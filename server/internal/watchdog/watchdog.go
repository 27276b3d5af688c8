// Package watchdog finds the match whose rules never return, or whose rules took
// the process down.
package watchdog

import (
	"context"
	"hash/crc32"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// The watchdog counts looks and not time, so that a frozen process blames nobody when it thaws.
const (
	// lookEvery finds endless recursion or allocation well before it has used up the memory.
	lookEvery = 50 * time.Millisecond
	// A call that is seen again so often is suspected, and at the least so often is stuck.
	suspectLooks, leastStuckLooks = 2, 5
)

// Tag stands for a match where only a number fits: in a stack trace.
type Tag uint32

// TagOf returns a match's tag.
func TagOf(matchID string) Tag { return Tag(crc32.ChecksumIEEE([]byte(matchID))) }

// Watchdog watches any number of posts.
type Watchdog struct {
	mutex sync.Mutex
	posts []*Post
}

// Post is where one goroutine runs rules.
type Post struct {
	// call is 0 between calls, and else a count of them and the tag.
	call  atomic.Uint64
	calls uint32

	// These belong to the watchdog.
	seen  uint64
	looks int
}

// NewPost returns a post that is watched from now on.
func (w *Watchdog) NewPost() *Post {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.posts = append(w.posts, new(Post))
	return w.posts[len(w.posts)-1]
}

// Run calls a function that runs a match's rules.
func (p *Post) Run(tag Tag, do func()) {
	p.calls++
	p.call.Store(uint64(p.calls)<<32 | uint64(tag))
	blamed(tag, do)
	p.call.Store(0)
}

// Progress gives the present call its time anew.
func (p *Post) Progress() {
	p.calls++
	p.call.Add(1 << 32)
}

// blamed shows the tag in a crash's stack trace. Returning it keeps it alive there.
//
//go:noinline
func blamed(tag Tag, do func()) Tag {
	do()
	return tag
}

// Watch returns the tag of the first call that takes longer than a limit, or false
// when the context ends. Long before that, it tells suspect of a call that is slow. It
// takes that back for all but the stuck one.
func (w *Watchdog) Watch(ctx context.Context, limit time.Duration, suspect func(tag Tag, stands bool)) (stuck Tag, found bool) {
	every := min(lookEvery, limit/leastStuckLooks)
	defer func() {
		for _, post := range w.allPosts() {
			if !found || Tag(post.seen) != stuck {
				post.see(0, suspect)
			}
		}
	}()
	for due := time.Tick(every); ; {
		select {
		case <-due:
		case <-ctx.Done():
			return 0, false
		}
		for _, post := range w.allPosts() {
			if post.see(post.call.Load(), suspect); post.looks >= int(limit/every) {
				return Tag(post.seen), true
			}
		}
	}
}

func (w *Watchdog) allPosts() []*Post {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.posts
}

func (p *Post) see(call uint64, suspect func(tag Tag, stands bool)) {
	if call != 0 && call == p.seen {
		if p.looks++; p.looks == suspectLooks {
			suspect(Tag(call), true)
		}
		return
	}
	if p.looks >= suspectLooks {
		suspect(Tag(p.seen), false)
	}
	p.seen, p.looks = call, 0
}

var blamedFrame = regexp.MustCompile(`/watchdog\.blamed\(0x([0-9a-f]+)`)

// Culprit reads what the runtime wrote as it crashed, and returns the tag of the
// match whose rules the failing goroutine was in.
func Culprit(crash string) (Tag, bool) {
	_, failing, _ := strings.Cut(crash, "\ngoroutine ")
	failing, _, _ = strings.Cut(failing, "\ngoroutine ")
	found := blamedFrame.FindStringSubmatch(failing)
	if found == nil {
		return 0, false
	}
	tag, err := strconv.ParseUint(found[1], 16, 32)
	return Tag(tag), err == nil
}

// Stack returns the trace of the goroutine that is in a match's rules.
func Stack(tag Tag) string {
	// The runtime cuts what does not fit, but loops are among the first that it lists.
	traces := make([]byte, 4<<20)
	for trace := range strings.SplitSeq(string(traces[:runtime.Stack(traces, true)]), "\n\n") {
		if found, is := Culprit("\n" + trace); is && found == tag {
			return trace
		}
	}
	return ""
}
