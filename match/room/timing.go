package room

import (
	"time"

	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// reportEvery is how often a player hears how its inputs arrive.
const reportEvery = 100 * time.Millisecond

// timingReport keeps the input that came closest to being late since the last
// report. The player sets its clock by it.
type timingReport struct {
	tick           sim.Tick
	early, arrived time.Duration
	due            time.Duration
}

func (t *timingReport) observe(tick sim.Tick, early, arrived time.Duration) {
	if t.tick == 0 || early < t.early {
		t.tick, t.early, t.arrived = tick, early, arrived
	}
}

func (t *timingReport) fill(packet *wire.Packet, now time.Duration) {
	if t.tick == 0 || now < t.due {
		return
	}
	packet.Sections |= wire.HasTiming
	packet.Timing = wire.Timing{Tick: t.tick, Early: min(max(t.early, -time.Hour), time.Hour), Held: now - t.arrived}
	*t = timingReport{due: now + reportEvery}
}
