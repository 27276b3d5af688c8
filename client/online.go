package client

import (
	"cmp"
	"errors"
	"hash/crc32"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

const (
	// The first retry is at once. Later ones back off between these, with jitter
	// so that a restarted server is not met by everyone together.
	firstBackOff = 200 * time.Millisecond
	lastBackOff  = 2 * time.Second
	// A room that was never reached is given up sooner than one that holds a seat.
	giveUpJoining  = 20 * time.Second
	giveUpResuming = 3 * time.Minute
	strayLife      = 20 * time.Second
)

// online gets a ticket from the server and keeps a link to its room.
type online struct {
	session *Session
	client  *Client
	game    match.Game

	// At most one of request and connection is set.
	request    *request
	path       string
	connection *connection

	ticket *api.Ticket
	// stale is a ticket that must be renewed before the next attempt.
	stale    bool
	signedIn bool
	// preferred is the best transport, or WebSocket in its place.
	best, preferred Transport
	// proven is set once datagrams have got through.
	proven bool

	// Attempts have been failing since failingSince, and the next is at retryAt.
	failures              int
	failingSince, retryAt time.Duration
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
	return &online{session: session, client: session.client, game: game, best: best, preferred: best}
}

func (o *online) seated() bool         { return o.ticket != nil }
func (o *online) transport() Transport { return o.preferred }

func (o *online) update(now time.Duration) (time.Duration, error) {
	var refusal *match.Refusal
	if o.request != nil {
		refusal = o.pollRequest(now)
	}
	if o.connection != nil {
		refusal = o.pollConnection(now)
	}
	if refusal != nil {
		return now, refusal
	}
	if o.request == nil && o.connection == nil && now >= o.retryAt {
		o.begin(now)
	}
	return now, nil
}

func (o *online) begin(now time.Duration) {
	client, options := o.client, &o.session.options
	ask := func(path string, body any) { o.request, o.path = client.post(path, body, now), path }
	switch {
	case client.Token == "":
		ask(api.PathGuest, api.Guest{Name: client.Name})
	case options.Match != "" && (o.ticket == nil || (o.stale && options.Spectate)):
		ask(api.PathJoin, api.Join{Game: o.game, Match: options.Match, Spectate: options.Spectate, Data: options.Data})
	case o.ticket == nil:
		ask(api.PathQueue, api.Request{Game: o.game, Mode: options.Mode, Data: options.Data, Left: client.left})
	case o.stale:
		ask(api.PathResume, api.Resume{Match: o.ticket.Match})
	default:
		o.connection = client.connect(o.ticket, o.preferred, o.session.player, now)
	}
}

func (o *online) pollRequest(now time.Duration) *match.Refusal {
	var answer struct {
		api.Identity
		api.Ticket
	}
	done, refusal := o.request.poll(&answer, now)
	if !done {
		return nil
	}
	o.request = nil
	switch {
	case refusal == nil && o.path == api.PathGuest && answer.Token != "":
		o.client.Token, o.client.Name, o.signedIn = answer.Token, answer.Name, true
	case refusal == nil && o.path != api.PathGuest:
		o.ticket, o.stale = new(answer.Ticket), false
		if options := &o.session.options; !options.Spectate {
			o.client.keep(o.ticket.Match, options.Mode)
		}
	case refusal == nil:
		return match.Refuse(match.CodeProtocol, "%s is not a Tickwell server: it gave no token", o.client.url)
	case refusal.Code == match.CodeBadToken && o.ticket == nil && !o.signedIn:
		// A kept token has expired, or is another server's.
		o.client.Token = ""
	case refusal.Passing() && o.ticket != nil:
		return o.retry(refusal, now)
	default:
		return refusal
	}
	return nil
}

func (o *online) pollConnection(now time.Duration) *match.Refusal {
	conn := o.connection
	refusal := conn.update(now)
	welcomed := o.session.player.Connected()
	if welcomed && o.failures > 0 {
		o.failures, o.straysUntil = 0, now+strayLife
	}
	if o.failures == 0 && now > o.straysUntil {
		o.strays = 0
	}
	if refusal == nil {
		return nil
	}
	conn.close()
	o.connection = nil
	switch {
	case o.session.player.Over():
		// All that is left is to play the frames that have arrived.
		o.retryAt = now + giveUpResuming
		return nil
	case refusal.Code == match.CodeTicketExpired:
		o.stale = true
	case refusal.Code == match.CodeReplaced && o.strays > 0:
		o.strays--
	case !refusal.Passing():
		return refusal
	case !welcomed && conn.transport == WebSocket && refusal.Code == match.CodeSilent:
		o.strays++
	}
	o.chooseTransport(conn.transport, welcomed)
	return o.retry(refusal, now)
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
	case !o.proven || o.failures >= triesIfProven:
		o.preferred = WebSocket
	}
}

// retry plans the next attempt, or returns the refusal if it is time to give up.
func (o *online) retry(refusal *match.Refusal, now time.Duration) *match.Refusal {
	patience := giveUpResuming
	if o.session.player.Header() == nil {
		patience = giveUpJoining
	}
	o.failures++
	switch {
	case o.failures == 1:
		o.failingSince, o.retryAt = now, now
	case now-o.failingSince > patience:
		return refusal
	default:
		backOff := min(lastBackOff, firstBackOff*time.Duration(o.failures-1))
		// The secret is as random as any, and a simulated match repeats with it.
		jitter := time.Duration(crc32.ChecksumIEEE(append([]byte{byte(o.failures)}, o.ticket.Secret...)))
		o.retryAt = now + backOff/2 + jitter%(backOff/2)
	}
	return nil
}

func (o *online) close() {
	if o.request != nil {
		o.request.call.Close()
	}
	refusal, _ := errors.AsType[*match.Refusal](o.session.err)
	if o.ticket != nil && (refusal == nil || refusal.Code == match.CodeLeft) {
		o.client.left = o.ticket.Match
	}
	o.client.keep("", "")
	if o.connection != nil {
		o.session.player.Leave()
		o.connection.close()
	}
	o.request, o.connection = nil, nil
}
