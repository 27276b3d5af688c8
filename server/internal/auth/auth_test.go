package auth

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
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

func TestChangingAProfileDoesNotProlongAStudiosWord(t *testing.T) {
	authority, account := New([]byte("one")), api.Account{ID: "studio:1", Registered: true}
	token := authority.Token(account)
	authority.Now = func() time.Time { return time.Now().Add(registeredLife - time.Hour) }
	account.Name = "Ada"
	token = authority.Reissue(token, account)
	if got, _ := authority.CheckToken(token); got.Name != "Ada" {
		t.Errorf("got %+v", got)
	}
	authority.Now = func() time.Time { return time.Now().Add(registeredLife + time.Hour) }
	if _, refusal := authority.CheckToken(token); refusal == nil {
		t.Error("the token is still good")
	}
}

func TestATokenThatExpiresDuringAMatchStillGetsItsSeatBack(t *testing.T) {
	authority := New([]byte("one"))
	token := authority.Token(api.Account{ID: "studio:1", Registered: true})
	for late, want := range map[time.Duration]string{time.Hour: "studio:1", room.MaxLength + time.Hour: ""} {
		authority.Now = func() time.Time { return time.Now().Add(registeredLife + late) }
		if got, _ := authority.CheckSeatedToken(token); got.ID != want {
			t.Errorf("%s after its expiry, it stands for %q", late, got.ID)
		}
	}
}

func TestNothingPublicOrShortIsTakenForASharedSecret(t *testing.T) {
	padding := strings.Repeat("A", 64)
	for _, text := range []string{
		"short", "ssh-ed25519 " + padding, `{"kty":"OKP","x":"` + padding + `"}`,
		"-----BEGIN CERTIFICATE-----\n" + padding + "\n-----END CERTIFICATE-----", "-----BEGIN PUBLIC KEY-----" + padding,
	} {
		if _, err := NewStudio([]byte(text), ""); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestAJWTForAnotherServiceIsRefusedByDefault(t *testing.T) {
	key := []byte(strings.Repeat("k", minSharedKey))
	studio, _ := NewStudio(key, "")
	for _, audience := range []jwt.ClaimStrings{nil, {"shop"}} {
		claims := jwt.RegisteredClaims{Subject: "7", Audience: audience, ExpiresAt: jwt.NewNumericDate(time.Now().Add(time.Hour))}
		if _, refusal := studio.Check(sign(claims, key)); (refusal == nil) != (audience == nil) {
			t.Errorf("for %q: %v", audience, refusal)
		}
	}
}
