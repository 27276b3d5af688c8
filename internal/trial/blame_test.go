//go:build linux

package trial

import (
	"crypto/rand"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/natstest"
	"github.com/tickwell/tickwell/match"
)

// poison starts a match of bystanders, and then one of this length. Each time that its
// rules have ended a process, crashed replaces that. It returns the match's id.
func (t *trial) poison(url string, seconds int, crashed func()) (matchID string) {
	setup := t.crowdFor(url, 1, time.Hour)
	bystanders, lengths := t.gather(setup), []int{seconds}
	setup.groupSize, setup.seconds = 1, func(int) int {
		lengths = append(lengths, 3600)
		return lengths[len(lengths)-2]
	}
	victims := t.gather(setup)
	crashed()
	crashed()
	await("the victim's next match", func() bool {
		victims.mutex.Lock()
		defer victims.mutex.Unlock()
		return victims.joins == 2
	})
	bystanders.recovered()
	victims.stop()
	t.judge(bystanders)
	for id, seen := range victims.matches {
		if len(seen.outcomes) > 0 {
			if await("the result", func() bool { return len(t.bodiesFor(id)) > 0 }); t.outcomeOf(id).Ending == match.Aborted {
				return id
			}
		}
	}
	return ""
}

func TestMatchThatCrashesTheServerTwiceIsSetAside(t *testing.T) {
	expectTargets(t, func(dir string) ([]Figure, error) {
		return suite.run(dir, func(run *trial) {
			port := freePort()
			node := run.startServer("node", "1", port)
			node.awaitReady()
			aborted := run.poison(urlOf(port), poisoned, func() {
				await("the crash", node.hasExited)
				node.start()
			})
			if aborted == "" || !node.hasLogged(`rules of a match" match=`+aborted) || node.hasExited() {
				t.Errorf("match %q was aborted, and should have been blamed", aborted)
			}
		})
	})
}

func TestMatchThatCrashesTwoNodesIsSetAsideThoughTheirFoldersAreLost(t *testing.T) {
	expectTargets(t, func(dir string) ([]Figure, error) {
		return suite.run(dir, func(run *trial) {
			broker, secret, port, started := natstest.Start(t), run.dataOf("secret"), freePort(), 0
			check(os.WriteFile(secret, []byte(rand.Text()), 0o600))
			var node *process
			replace := func() {
				started++
				node = run.startServer(fmt.Sprint("node", started), "1", port, "--nats", broker.ClientURL(), "--secret-file", secret)
				node.awaitReady()
			}
			replace()
			aborted := run.poison(urlOf(port), slowlyPoisoned, func() {
				await("the crash", node.hasExited)
				replace()
			})
			if aborted == "" || node.hasExited() {
				t.Errorf("match %q was aborted, and the third node has exited: %v", aborted, node.hasExited())
			}
		})
	})
}
