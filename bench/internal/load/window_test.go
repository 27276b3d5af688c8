package load

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

func atMillisecond(count int) time.Time {
	return time.UnixMilli(int64(count))
}

func TestOnlyArrivalsInsideTheWindowCount(t *testing.T) {
	window := newWindow(atMillisecond(1000), time.Second, io.Discard)
	for arrival := 500; arrival < 2500; arrival += 50 {
		window.record(delivery{arrival: atMillisecond(arrival), frames: 1, inputs: 6, bytes: 36},
			atMillisecond(arrival-50))
	}
	want := workload.Report{
		Players: 1, FramesPerSecond: 20, GapP99Milliseconds: 50, BytesDownPerSecond: 720, InputsPerFrame: 6,
	}
	if got := window.report(1, 0); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestP99IgnoresOneGapInAHundredButNotTwo(t *testing.T) {
	gaps := make([]time.Duration, 100)
	gaps[0] = time.Second
	if got := p99(gaps); got != 0 {
		t.Errorf("one long gap: %v", got)
	}
	gaps[0] = time.Second
	if got := p99(gaps); got != time.Second {
		t.Errorf("two long gaps: %v", got)
	}
}

func TestALoopThatStaysBehindIsSaturated(t *testing.T) {
	for lag, want := range map[time.Duration]bool{time.Millisecond: false, 2 * workload.Tick: true} {
		var marks strings.Builder
		window := newWindow(atMillisecond(1000), time.Second, &marks)
		due := atMillisecond(0)
		for !window.advance(due.Add(lag), due) {
			due = due.Add(time.Millisecond)
		}
		if got := window.report(1, 0).Saturated; got != want {
			t.Errorf("%v behind: saturated is %t", lag, got)
		}
		if marks.String() != "measuring\nmeasured\n" {
			t.Errorf("marks: %q", &marks)
		}
	}
}
