package client

import (
	"cmp"
	"errors"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

const (
	// A room that was never reached is given up sooner than one that holds a seat.
	giveUpJoining  = 20 * time.Second
	giveUpResuming = 3 * time.Minute
	strayLife      = 20 * time.Second
	// reenterEvery keeps a client from hammering an open room that fails at once.
	reenterEvery = time.Second
)

// online gets a ticket from the server and keeps a link to its room.
type online struct {
	session *Session
	client  *Client
	game    match.Game

	search search
	ticket *api.Ticket
	// entered is when the search ended.
	entered  time.Duration
	resumer  resumer
	download errand

	connection *connection
	// links counts the connections that have been made.
	links  int
	redial backOff
	// preferred is the best transport, or WebSocket in its place.
	best, preferred Transport
	// proven is set once datagrams have got through.
	proven bool
	// strays counts WebSockets given up on before they were answered. TCP may
	// still deliver one, and then the link that it replaces was not taken by
	// another device. They are forgotten at straysUntil.
	strays      int
	straysUntil time.Duration
}

func newOnline(session *Session, game match.Game) *online {
	best := WebSocket
	if host, has := session.client.host.(DatagramHost); has {
		best = host.Datagrams()
	}
	best = cmp.Or(session.options.Transport, best)
	made := &online{session: session, client: session.client, game: game, best: best, preferred: best}
	if made.ticket = session.options.Ticket; made.ticket != nil {
		session.options.Spectate = made.ticket.Watches()
	}
	return made
}

func (o *online) seated() bool         { return o.ticket != nil }
func (o *online) transport() Transport { return o.preferred }

// token is the back end's, for a seat that it got.
func (o *online) token() string {
	if given := o.session.options.Ticket; given != nil {
		return given.Token
	}
	return o.client.Token
}

func (o *online) isOpenRoom() bool {
	return o.session.options.Room != "" || (o.session.rules != nil && o.session.rules.Open)
}

func (o *online) update(now time.Duration) (time.Duration, error) {
	var refusal *match.Refusal
	if o.ticket == nil {
		refusal = o.seek(now)
	}
	if o.ticket != nil {
		refusal = o.stayLinked(now)
		o.keepCompany(now)
	}
	o.session.outbox.deliver(o, now)
	if o.lostOpenRoom(refusal) {
		o.reenter()
	} else if refusal != nil {
		return now, refusal
	}
	return now, nil
}

func (o *online) stayLinked(now time.Duration) *match.Refusal {
	if o.connection != nil {
		if refusal := o.pollConnection(now); refusal != nil {
			return refusal
		}
	}
	// Once it is over, all that is left is to play the frames that have arrived.
	if o.session.player.Over() {
		return nil
	}
	if refusal := o.resume(now); refusal != nil {
		return refusal
	}
	if o.connection == nil && o.resumer.voided == nil && now >= o.redial.until {
		o.connection = o.client.connect(o.ticket, o.preferred, o.session.player, now)
		o.links++
	}
	return nil
}

func (o *online) pollConnection(now time.Duration) *match.Refusal {
	conn := o.connection
	refusal := conn.update(now)
	welcomed := o.session.player.Connected()
	if welcomed && o.redial.failures > 0 {
		o.redial, o.straysUntil = backOff{}, now+strayLife
	}
	if o.redial.failures == 0 && now > o.straysUntil {
		o.strays = 0
	}
	if refusal == nil {
		return nil
	}
	o.hangUp()
	o.resumer.doubting = true
	switch {
	case o.session.player.Over():
		return nil
	case refusal.Code == match.CodeTicketExpired || refusal.Code == match.CodeMoved || refusal.Code == match.CodeRoomGone:
		// Only the API knows whether the room has gone on elsewhere.
		o.resumer.voided = refusal
	case refusal.Code == match.CodeReplaced && o.strays > 0:
		o.strays--
	case !refusal.Passing():
		return refusal
	case !welcomed && conn.transport == WebSocket && refusal.Code == match.CodeSilent:
		o.strays++
	}
	o.chooseTransport(conn.transport, welcomed)
	if !o.redial.fail(refusal, o.ticket.Secret, now, o.patience()) {
		return refusal
	}
	return nil
}

// patience is short for an open room that has gone, since it is simply entered again. A
// match may only be waiting for the node at its address to take it up.
func (o *online) patience() time.Duration {
	voided := o.resumer.voided
	if o.session.player.Header() == nil || (voided != nil && voided.Code == match.CodeRoomGone && o.isOpenRoom()) {
		return giveUpJoining
	}
	return giveUpResuming
}

// chooseTransport falls back to WebSocket when datagrams get no answer. If they
// worked before, the whole network is more likely down, so they get a few tries.
func (o *online) chooseTransport(failed Transport, welcomed bool) {
	const triesIfProven = 4
	switch {
	case welcomed:
		o.proven = o.proven || failed != WebSocket
	case failed == WebSocket:
		o.preferred = o.best
	case !o.proven || o.redial.failures >= triesIfProven:
		o.preferred = WebSocket
	}
}

func (o *online) hangUp() {
	if o.connection != nil {
		o.connection.close()
		o.connection = nil
	}
}

func (o *online) lostOpenRoom(refusal *match.Refusal) bool {
	if options := &o.session.options; o.ticket == nil || !o.isOpenRoom() || options.Match != "" || options.Ticket != nil {
		return false
	}
	if refusal == nil {
		return o.session.player.Over()
	}
	return refusal.Code == match.CodeRoomGone || refusal.Code == match.CodeSeatTaken
}

func (o *online) reenter() {
	o.abandon()
	o.ticket, o.search, o.resumer, o.redial, o.preferred = nil, search{}, resumer{}, backOff{}, o.best
	o.search.until = o.entered + reenterEvery
	o.session.reentering = true
	o.session.company.forget()
	o.session.newPlayer()
}

// abandon drops the link and all that is being asked.
func (o *online) abandon() {
	o.session.player.Leave()
	o.hangUp()
	for _, running := range []*errand{&o.search.errand, &o.resumer.errand, &o.session.company.batch, &o.session.outbox.errand} {
		running.cancel()
	}
}

func (o *online) close() {
	refusal, _ := errors.AsType[*match.Refusal](o.session.err)
	walkedOut := refusal != nil && refusal.Code == match.CodeLeft
	if ticket := o.ticket; walkedOut && ticket != nil && ticket.Hosting != "" && !ticket.Watches() && !o.session.player.Connected() {
		// The room would keep the seat, and others might wait for it to be taken.
		o.client.farewell.post(o.client, api.PathLeave, o.token(), o.standing(), 0)
	}
	o.abandon()
	o.leaveGathering()
	o.client.stood(o.ticket, refusal == nil || walkedOut)
}
