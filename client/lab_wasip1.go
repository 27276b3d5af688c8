//go:build tickwell_lab

package client

import (
	"cmp"
	"encoding/json"
	"errors"
	"unsafe"

	"github.com/tickwell/tickwell/client/internal/inspect"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// This is the core's half of sdk/web/src/lab/probe.ts. It sits where every game's
// matches begin, so no game needs code for the lab or for reloads.

// hostLabOrders returns the length of a labOrders in JSON, and copies it if it fits.
//
//go:wasmimport lab orders
//go:noescape
func hostLabOrders(buffer *byte, size int32) (length int32)

// hostLabRemember notes that a match begins. It takes a *labWish in JSON, or nothing
// to keep the last.
//
//go:wasmimport lab remember
func hostLabRemember(wish string)

//go:wasmimport lab report
func hostLabReport(report string)

type labOrders struct {
	// Mode and Transport, if set, replace the game's choice.
	Mode      match.Mode
	Transport Transport
	// Wish is the match to ask for if the player has no seat.
	Wish *labWish
	// Unseated voids the seat that was kept, which is another server's or mode's.
	Unseated bool
	// Open is the paths of the tree to look into. It is nil if no tree is wanted.
	Open []string
}

// labWish is what asks for the same kind of match again.
type labWish struct {
	Mode           match.Mode
	Settings, Data []byte
}

type labReport struct {
	Phase     Phase         `json:"phase"`
	Failure   string        `json:"failure"`
	Left      bool          `json:"left"`
	Match     string        `json:"match"`
	Mode      match.Mode    `json:"mode"`
	Rules     string        `json:"rules"`
	Content   string        `json:"content"`
	Transport Transport     `json:"transport"`
	Seat      sim.Seat      `json:"seat"`
	Tick      sim.Tick      `json:"tick"`
	Stats     Stats         `json:"stats"`
	Rows      []inspect.Row `json:"rows"`
}

// Only the host calls the exports, so linters would take them for dead code.
var _ = []any{labLeave, labInspect}

// labSession is the last to have begun.
var labSession *Session

func readLabOrders() (orders labOrders) {
	text := make([]byte, hostLabOrders(nil, 0))
	hostLabOrders(unsafe.SliceData(text), int32(len(text)))
	if err := json.Unmarshal(text, &orders); err != nil {
		panic("client: the lab's orders are broken: " + err.Error())
	}
	return orders
}

func labOptions(rules *sim.Rules, options Options) Options {
	orders := readLabOrders()
	options.Transport = cmp.Or(orders.Transport, options.Transport)
	switch {
	case rules.Open:
		hostLabRemember("null")
	case options.Match != "" || options.Ticket != nil:
		hostLabRemember("")
	default:
		// Strings and bytes always marshal.
		wish, _ := json.Marshal(labWish{options.Mode, options.Settings, options.Data})
		hostLabRemember(string(wish))
		// Offline play stays so, and so does a gathering stay online.
		if options.Mode != match.Offline && (orders.Mode != match.Offline || !options.gathers()) {
			options.Mode = cmp.Or(orders.Mode, options.Mode)
		}
	}
	return options
}

func labWatch(session *Session) { labSession = session }

func labInterrupted(options Options, found bool) (Options, bool) {
	orders := readLabOrders()
	// Offline play does not replace the seat that was kept before it.
	offline := orders.Mode == match.Offline || (orders.Wish != nil && orders.Wish.Mode == match.Offline)
	switch {
	case found && !orders.Unseated && !offline:
		return options, true
	case orders.Wish != nil && labSession == nil:
		return Options{Mode: orders.Wish.Mode, Settings: orders.Wish.Settings, Data: orders.Wish.Data}, true
	}
	return Options{}, false
}

//go:wasmexport labLeave
func labLeave() {
	if labSession != nil {
		labSession.Leave()
	}
}

//go:wasmexport labInspect
func labInspect() {
	session := labSession
	if session == nil {
		return
	}
	report := labReport{
		Phase: session.Phase(), Rules: session.rules.Version, Content: session.rules.ContentHash,
		Transport: session.Transport(), Seat: session.Seat(), Tick: session.Tick(), Stats: session.Stats(),
	}
	if err := session.Err(); err != nil {
		refusal, refused := errors.AsType[*match.Refusal](err)
		report.Failure, report.Left = err.Error(), refused && refusal.Code == match.CodeLeft
	}
	if header := session.Header(); header != nil {
		report.Match, report.Mode = header.ID, header.Mode
	}
	if open, state := readLabOrders().Open, session.State(); open != nil && state != nil {
		report.Rows = inspect.Rows(state.World(), open)
	}
	// It holds nothing that can fail to marshal.
	text, _ := json.Marshal(report)
	hostLabReport(string(text))
}
