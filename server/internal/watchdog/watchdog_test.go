package watchdog

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestSlowRulesAreSuspectedUntilTheyReturn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var watchdog Watchdog
		post, done := watchdog.NewPost(), make(chan struct{})
		go func() {
			defer close(done)
			for tag, length := range []time.Duration{lookEvery / 2, time.Second, 2 * lookEvery, time.Minute} {
				post.Run(Tag(tag), func() { time.Sleep(length) })
			}
		}()
		var told string
		stuck, found := watchdog.Watch(t.Context(), 5*time.Second, func(tag Tag, stands bool) { told += fmt.Sprint(tag, stands, "; ") })
		if <-done; stuck != 3 || !found || told != "1 true; 1 false; 3 true; " {
			t.Errorf("%d is stuck (%v), after %s", stuck, found, told)
		}
	})
}
