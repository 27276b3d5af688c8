package auth

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
)

func TestTicketIsGoodForOnePlaceOneServerAndTenMinutes(t *testing.T) {
	authority, place := New([]byte("one")), Place{Match: "m", Pass: room.Pass{Seat: 2}}
	ticket, secret, _ := authority.Ticket(place)
	if got, refusal := authority.CheckTicket(ticket, secret); refusal != nil || got != place {
		t.Errorf("got %+v, %v", got, refusal)
	}
	place.Seat = 3
	neighbours, _, _ := authority.Ticket(place)
	if _, refusal := authority.CheckTicket(neighbours, secret); refusal == nil || refusal.Code != match.CodeBadTicket {
		t.Errorf("another seat's ticket with this secret gives %v", refusal)
	}
	if _, refusal := New([]byte("two")).CheckTicket(ticket, secret); refusal == nil || refusal.Code != match.CodeBadTicket {
		t.Errorf("another server gives %v", refusal)
	}
	authority.Now = func() time.Time { return time.Now().Add(ticketLife + time.Second) }
	if _, refusal := authority.CheckTicket(ticket, secret); refusal == nil || refusal.Code != match.CodeTicketExpired {
		t.Errorf("an old ticket gives %v", refusal)
	}
}
